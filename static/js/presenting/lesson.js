// Share and Present, on a lesson's page.
import { lesson } from "../lessons/page.js";
import { parsed, siteUrl } from "../links.js";
import { slidesOf } from "../slides/addresses.js";
import { presentLesson } from "./lesson-presentation.js";
import { connectSharing } from "./share.js";

const invite = connectSharing(() => {
  const path = `lessons/${encodeURIComponent(lesson.slug)}`;
  const values = { ...parsed(location.search), present: "", embed: "" };
  const link = siteUrl(`${path}#${lesson.passage.id}`, values);
  const embed = siteUrl(`${path}#${lesson.passage.id}`, { ...values, embed: "1" });
  return { link, embed, file: siteUrl(`export/${path}`, values), ...slidesOf(path, values) };
});
presentLesson(lesson, invite);
