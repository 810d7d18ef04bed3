import { start } from "./analysis.js";
import { connectPresenting } from "./presenting.js";

connectPresenting();
start();
