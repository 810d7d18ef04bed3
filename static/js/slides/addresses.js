import { siteUrl } from "../links.js";

/** The PowerPoint file, the one that asks before each answer, and the page of slides.
 * @param {string | undefined} subject an algorithm, or a lesson's path @param {Record<string, string>} values */
export function slidesOf(subject, values) {
  return {
    deck: siteUrl(`slides/${subject}.pptx`, values),
    questions: siteUrl(`slides/${subject}.pptx`, { ...values, answers: "hidden" }),
    slides: siteUrl(`slides/${subject}`, values),
  };
}
