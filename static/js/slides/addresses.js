import { parsed, siteUrl } from "../links.js";

/** The PowerPoint file and the page of slides. They ask questions if Hide answers is on.
 * @param {string | undefined} subject an algorithm, or a lesson's path @param {Record<string, string>} values */
export function slidesOf(subject, values) {
  const options = { ...values, answers: parsed(location.search).answers ?? "" };
  return { deck: siteUrl(`slides/${subject}.pptx`, options), slides: siteUrl(`slides/${subject}`, options) };
}
