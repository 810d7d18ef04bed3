import { openRun } from "./explorer.js";
import { connectSettings } from "./settings.js";

connectSettings();
openRun(false);
