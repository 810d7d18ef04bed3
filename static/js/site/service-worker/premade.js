// The answers that the app made in advance, and the reader's language, which chooses among them.

const SETTINGS_CACHE = `clusterwalk settings ${ROOT}`;
const LANGUAGE_KEY = `${ROOT}language`;

/** The files of answers that have been read. @type {Map<string, Promise<Record<string, AppAnswer>>>} */
const answerFiles = new Map();

/** A service worker sees no cookies, so each page passes on the one that has the language. @param {string} code */
async function rememberLanguage(code) {
  await (await caches.open(SETTINGS_CACHE)).put(LANGUAGE_KEY, new Response(code));
}

/** Chooses as the server does: the link's language, or else the chosen one, or else the browser's.
 * @param {string | null} asked */
async function languageFor(asked) {
  const chosen = async () => (await caches.match(LANGUAGE_KEY, { cacheName: SETTINGS_CACHE }))?.text();
  const offered = (/** @type {string | null | undefined} */ tag) =>
    SITE.languages.find((code) => code === tag?.toLowerCase().split(/[-_]/)[0]);
  return offered(asked) ?? [await chosen(), ...navigator.languages].map(offered).find(Boolean) ?? SITE.languages[0];
}

/** Requests with the same key have the same answer. `request_key` in premade.py writes the same.
 * @param {string} path @param {URLSearchParams} query */
function requestKey(path, query) {
  const pairs = [...query].map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  return `${path}?${pairs
    .filter((pair) => !/^(lang=.*|step=0|beat=0)$/.test(pair))
    .sort()
    .join("&")}`;
}

/** @param {string} key @param {string} language @param {ExtendableEvent} event
 * @returns {Promise<AppAnswer | undefined>} */
async function premadeAnswer(key, language, event) {
  const path = `premade/${language}/${SITE.premade[key]}.json`;
  if (!SITE.files[path]) return undefined;
  const answers = answerFiles.get(path) ?? fileAt(path, event).then((response) => response.json());
  answerFiles.set(path, answers);
  try {
    return (await answers)[key];
  } catch {
    answerFiles.delete(path); // With no network, Python makes the same answer.
    return undefined;
  }
}
