/** What the site holds. `clusterwalk site` writes it at the top of the service worker. */
declare const SITE: {
  /** The address of the Python worker. It changes whenever anything in the site does. */
  python: string;
  /** The folder of the scripts and styles, such as "static/0123456789/". */
  static: string;
  /** The SHA-256 digest of each file, by its path. */
  files: Record<string, string>;
  /** The gzip file that stands for a file which is not there itself. Python needs Plotly too. */
  compressed: Record<string, string>;
  /** The name of the file that holds a request's answer in each language, by the request's key. */
  premade: Record<string, string>;
  languages: string[];
  /** The first parts of the app's addresses. */
  sections: string[];
  /** The page that stands in for another until that can be shown. */
  entryPage: string;
};
