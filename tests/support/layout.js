// Runs inside a page, for tests/browser/test_layout.py. It walks a run or a lesson, and lists what does not fit.
(() => {
  const SLACK = 1.5;
  /** A longer table may scroll, even where the shorter ones must be whole. */
  const SHORT_TABLE_ROWS = 12;

  const shown = (selector, parent = document) =>
    [...parent.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const words = (element) => element.textContent.trim().replace(/\s+/g, " ").slice(0, 30);
  const edges = (element) => element.getBoundingClientRect();
  const isWide = (box) => box.scrollWidth > box.clientWidth + SLACK;
  const isTall = (box) => box.scrollHeight > box.clientHeight + SLACK;
  const nextPaint = () => new Promise(requestAnimationFrame);

  function isWithin(inner, outer, { sideways = true, upright = true } = {}) {
    const across = inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK;
    const down = inner.top >= outer.top - SLACK && inner.bottom <= outer.bottom + SLACK;
    return (across || !sideways) && (down || !upright);
  }

  /** Whether neither the window nor a scrolling box hides any of the element. */
  function isInView(element, rules) {
    const own = edges(element);
    const sideways = element.tagName !== "TR";
    for (let box = element.parentElement; box !== document.body; box = box.parentElement) {
      if (getComputedStyle(box).overflowY !== "visible" && !isWithin(own, edges(box), { sideways })) return false;
    }
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    return isWithin(own, screen, { sideways, upright: !rules.pageScrolls });
  }

  /** Where there is room, T is a column of Q's table. */
  function showingFocus() {
    const inQueue = document.querySelector("[data-panel=tree][data-focus]") && shown(".in-t")[0];
    return shown("[data-focus]")[0] ?? inQueue?.closest("[data-panel]");
  }

  function* tableFaults(panel, rules) {
    const isPointedTo = panel.matches("[data-focus], .kept") || panel === showingFocus();
    const mustShow = rules.tables === "all" || isPointedTo;
    if (mustShow && panel.matches("[data-folded]:has(.scroll)")) yield "is folded";
    if (mustShow && panel.dataset.panel !== "pseudocode" && !isInView(panel, rules)) yield "is out of view";
    if (isWide(panel)) yield "is wider than its frame";
    for (const box of shown(".scroll", panel)) {
      const rows = box.querySelectorAll("tr, li").length;
      const columns = box.querySelector("tr")?.cells.length ?? 0;
      const mustBeWhole = rules.tables === "all" || (rules.tables === "pointed" && isPointedTo && rows <= SHORT_TABLE_ROWS);
      if (isTall(box) && mustBeWhole) yield `has ${box.scrollHeight - box.clientHeight} px cut off below`;
      if (isWide(box) && columns <= SHORT_TABLE_ROWS) yield `has ${box.scrollWidth - box.clientWidth} px cut off at the side`;
      const isShaded = getComputedStyle(box, "::before").backgroundImage !== "none";
      if ((isTall(box) || isWide(box)) && !isShaded) yield "scrolls without a sign";
      for (const cell of shown("th, td", box)) {
        if (isWide(cell) && getComputedStyle(cell).overflowX === "hidden") yield `cuts the name ${words(cell)}`;
        if (cell.offsetHeight < 24 && words(cell)) yield "has a cell under 24 px";
      }
      const type = Number.parseFloat(getComputedStyle(box).fontSize);
      if (mustShow && type < rules.leastType) yield `has type of ${type.toFixed(1)} px`;
      const [marked] = shown("[data-scroll-to]", box);
      if (mustShow && marked && !isInView(marked, rules)) yield "has its marked cell out of view";
    }
  }

  function* labelFaults() {
    const labels = shown(".plot :is(.textpoint text, .annotation-text), :is(.sketch, .experiment) text").filter(words);
    // A text's box includes blank space above and below its letters.
    const inks = labels.map(edges).map(({ left, right, top, bottom, height }) => {
      return { left, right, top: top + height / 5, bottom: bottom - height / 5 };
    });
    for (const [place, ink] of inks.entries()) {
      for (const [before, other] of inks.slice(0, place).entries()) {
        const across = Math.min(ink.right, other.right) - Math.max(ink.left, other.left);
        const down = Math.min(ink.bottom, other.bottom) - Math.max(ink.top, other.top);
        if (across > SLACK && down > SLACK) yield `the labels ${words(labels[before])} and ${words(labels[place])} overlap`;
      }
    }
  }

  function* faults(rules) {
    if (document.documentElement.scrollWidth > innerWidth) yield "the page scrolls sideways";
    for (const part of shown(".player .narration, .player .plot-area, .player .controls, .sketch, .experiment")) {
      if (!isInView(part, rules) || (isWide(part) && part.matches(".controls"))) yield `${part.className} is cut`;
    }
    if (document.querySelector(".player:not(.sparse, [hidden]) [data-focus]") && !showingFocus()) {
      yield "the panel that the sentence speaks of is hidden";
    }
    for (const panel of shown("[data-panel]")) {
      for (const fault of tableFaults(panel, rules)) yield `${panel.dataset.panel} ${fault}`;
    }
    for (const part of shown(".presenting .passage :is(.prediction:not(:has(:disabled)), .verdict)")) {
      if (!isInView(part, rules)) yield `the ${part.className} is cut`;
    }
    for (const part of shown(".passage :is(table, math[display=block])")) {
      if (isWide(part) || isWide(part.closest(".passages"))) yield `the text's ${part.localName} is cut`;
    }
    if (rules.labels) yield* labelFaults();
  }

  /** Pads the letters of a narrow font to the width of DejaVu Sans, which is the widest that pages commonly get. */
  function useWideType() {
    const SAMPLE = "The quick brown fox jumps over the lazy dog 0123456789";
    const DEJAVU_WIDTH = 29.2;
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `100px ${getComputedStyle(document.body).fontFamily}`;
    const spacing = Math.max(0, DEJAVU_WIDTH - pen.measureText(SAMPLE).width / 100) / SAMPLE.length;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`body * { letter-spacing: ${spacing}em; } svg * { letter-spacing: 0; }`);
    if (spacing > 0.005) document.adoptedStyleSheets = [sheet];
  }

  /** Leaves out the drawing that nothing will measure, which is most of a walk's time. */
  function prepare(player, rules) {
    useWideType();
    player.plot.prepare = player.panels.prepare = async () => {};
    if (!rules.labels) player.plot.redraw = async () => {};
  }

  /** Waits for the frame, and for the fitting and drawing that follow a change of size. */
  async function settled(player, rules) {
    while (player.element.hasAttribute("aria-busy")) await nextPaint();
    for (let paints = rules.labels ? 3 : 1; paints > 0; paints--) await nextPaint();
  }

  const exported = (path) => globalThis.clusterwalkModules[`js/${path}`];

  async function walkRun(module, rules) {
    const { player } = await exported(module);
    prepare(player, rules);
    const found = {};
    for (const { step, beats } of player.steps) {
      for (let beat = 0; beat < beats; beat++) {
        await player.go({ step: String(step), beat: String(beat) });
        await settled(player, rules);
        found[`step=${player.frame.step}&beat=${player.frame.beat}`] = [...new Set(faults(rules))];
      }
    }
    return found;
  }

  async function walkLesson(rules) {
    const { lesson } = await exported("lessons/page.js");
    prepare(lesson.player, rules);
    const found = {};
    for (let isOver = false; !isOver; lesson.next()) {
      await settled(lesson.player, rules);
      found[`#${lesson.passage.id}${lesson.isAsking ? " (asking)" : ""}`] = [...new Set(faults(rules))];
      isOver = lesson.index === lesson.passages.length - 1 && !lesson.isAsking;
    }
    return found;
  }

  return { walkRun, walkLesson, faults: (rules) => [...new Set(faults(rules))] };
})();
