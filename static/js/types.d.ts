/** Plotly's bundle is a plain script, and figures come from the server already checked. */
declare const Plotly: any;

interface Figure {
  data: any[];
  layout: any;
}

interface StepSummary {
  step: number;
  kind: string;
  beats: number;
  chapter: string;
  /** Every beat decides something, and not only the first and the last. */
  decisions?: boolean;
}

interface Frame extends StepSummary {
  beat: number;
  /** The view options in force, and those of them that outlast this moment. */
  view: Record<string, string>;
  lasting: Record<string, string>;
  heading: string;
  narration: string;
  line: number | null;
  figure: Figure;
  legend: string;
  note: string;
  panels: { id: string; html: string; figure: Figure | null }[];
  readouts: string;
}

/** A large data set's drawn points; the arrays are base64. */
interface SharedPoints {
  x: string;
  y: string;
  rows: string;
  names: string[];
}

interface StepListener {
  steps(batch: StepSummary[]): void;
  done(): void;
  failed(detail: string): void;
}

/** Where a player gets one run from: a server, or a file that holds it all. */
interface Source {
  algorithm: string;
  settings: Record<string, string>;
  /** `moment` has step, beat and the view options. */
  frame(moment: Record<string, string>): Promise<Frame>;
  points(view: Record<string, string>): Promise<SharedPoints>;
  stream(listener: StepListener): void;
  /** Ends the stream, and gives up the requests that still wait. */
  stop(): void;
}
