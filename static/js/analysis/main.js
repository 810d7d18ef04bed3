import { start } from "./analysis.js";

start();
