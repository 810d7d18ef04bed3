// The page of slides.
import { one } from "../dom.js";

one(document, "#print").addEventListener("click", () => print());
