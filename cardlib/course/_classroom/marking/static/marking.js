// The marking panel. A student's words reach the page only as text, so none of them can run.

const OWN_KEYS = "data-lm-suppress-shortcuts"; // JupyterLab's shortcuts stop at this attribute
const PATIENCE_MS = 4000;
const LAYOUT = `
  <div class="row">
    <label>Marker <input data-part="marker" size="14" placeholder="your name"></label>
    <label>Question <select data-part="question"></select></label>
    <label><input type="checkbox" data-part="names"> Show names</label>
    <span data-part="progress" class="end"></span>
  </div>
  <details><summary>The question, and notes for markers</summary>
    <div data-part="asked" class="jp-RenderedHTMLCommon"></div></details>
  <p data-part="nothing">Nobody has answered this question.</p>
  <div data-part="paper" class="columns">
    <div>
      <strong data-part="title"></strong>
      <p data-part="group"></p>
      <div data-part="answer" class="text answer" tabindex="0" role="region" aria-label="Answer"></div>
      <div data-part="verdict" class="text"></div>
    </div>
    <div>
      <div data-part="rubric" class="stack"></div>
      <div class="row">
        <label>Points <input data-part="points" size="4" inputmode="decimal"></label>
        <span data-part="worth"></span>
        <button data-part="none"><kbd>0</kbd> None</button>
        <button data-part="full"><kbd>F</kbd> Full</button>
      </div>
      <label class="stack"><span><kbd>C</kbd> Comment for the student</span>
        <textarea data-part="comment" rows="2"></textarea></label>
      <div data-part="comments" class="row" role="group" aria-label="Earlier comments"></div>
      <button data-part="alike"></button>
      <div data-part="others" class="text"></div>
      <button data-part="overrule">Settle it with my mark</button>
    </div>
  </div>
  <div class="row">
    <button data-part="back"><kbd>←</kbd> Back</button>
    <button data-part="next"><kbd>→</kbd> Next</button>
    <button data-part="todo"><kbd>N</kbd> Next to mark</button>
    <span data-part="status" role="status" class="end"></span>
  </div>`;

const rounded = (points) => String(Math.round(points * 100) / 100);

function button(text, onClick, key) {
  const made = document.createElement("button");
  if (key) made.appendChild(document.createElement("kbd")).textContent = key;
  made.append(key ? ` ${text}` : text);
  made.onclick = onClick;
  return made;
}

function render({ model, el }) {
  const panel = el.appendChild(document.createElement("div"));
  Object.assign(panel, { innerHTML: LAYOUT, role: "group", ariaLabel: "Marking", tabIndex: -1 });
  panel.className = "cardlib-marking tex2jax_ignore mathjax_ignore";
  const part = Object.fromEntries(
    [...panel.querySelectorAll("[data-part]")].map((each) => [each.dataset.part, each]),
  );
  let view = model.get("view");
  let sent = view.heard;
  let timer = null;
  let asked = null;
  let refusal = ""; // stays until the next edit, so that moving on cannot hide it

  function say(text, bad) {
    part.status.textContent = text;
    part.status.classList.toggle("bad", Boolean(bad));
  }

  function send(move, ...given) {
    if (!["move", "next_to_do"].includes(move)) refusal = "";
    model.send({ move, arguments: given, number: ++sent });
    say("…");
    clearTimeout(timer);
    timer = setTimeout(say, PATIENCE_MS, "Not saved: Python does not answer. Run the cell again.", true);
  }

  // Redrawn buttons would drop the focus, and the next key would go to the notebook.
  const edit = (move, ...given) => view.paper && send(move, view.paper.id, ...given);
  const click = (move, ...given) => () => {
    panel.focus({ preventScroll: true });
    edit(move, ...given);
  };

  function show(name, text) {
    part[name].textContent = text;
    part[name].hidden = !text;
  }

  function drawPaper(paper, question, isNew) {
    show("title", `Answer ${paper.place} of ${view.count}${paper.student && `: ${paper.student}`}`);
    for (const name of ["group", "verdict"]) show(name, paper[name]);
    part.answer.textContent = paper.text;
    part.answer.classList.toggle("code", !question.written);
    part.rubric.replaceChildren(
      ...question.rubric.map(([line, points], place) => {
        const label = `${points > 0 ? "+" : ""}${rounded(points)} ${line}`;
        const made = button(label, click("toggle", line), place < 9 && place + 1);
        made.ariaPressed = String(paper.rubric.includes(line));
        return made;
      }),
    );
    for (const name of ["points", "comment"]) {
      if (isNew || document.activeElement !== part[name]) part[name].value = paper[name];
    }
    show("worth", `of ${rounded(question.points)}`);
    const reusable = view.comments.filter((text) => !paper.comment.includes(text));
    const add = (text) => () => click("comment", `${part.comment.value} ${text}`)();
    part.comments.replaceChildren(...reusable.map((text) => button(text, add(text))));
    const canSpread = paper.alike && paper.points;
    show("alike", canSpread ? `Give the same to ${paper.alike} more with this mistake` : "");
    show("others", [...(paper.conflict ? ["The markers disagree."] : []), ...paper.others].join("\n"));
    part.others.classList.toggle("bad", paper.conflict);
    part.overrule.hidden = !paper.conflict;
  }

  function draw() {
    const before = view.paper?.id;
    view = model.get("view");
    const { paper, question } = view;
    if (document.activeElement !== part.marker) part.marker.value = view.marker;
    part.question.replaceChildren(
      ...view.questions.map(([id, written]) => new Option(`${id} (${written ? "written" : "code"})`, id)),
    );
    part.question.value = question.id;
    part.names.checked = view.names;
    const conflicts = view.conflicts ? `, ${view.conflicts} in conflict` : "";
    show("progress", `${view.done} of ${view.count} marked${conflicts}`);
    if (asked !== question.asked) part.asked.innerHTML = asked = question.asked;
    part.nothing.hidden = Boolean(paper);
    part.paper.hidden = !paper;
    if (paper) drawPaper(paper, question, paper.id !== before);
    refusal = view.error || refusal;
    if (view.heard < sent) return;
    clearTimeout(timer);
    const saved = `Your marks are in marks/${view.marker}.csv. Grade again to count them.`;
    say(refusal || (view.marker ? saved : "Type your name to start."), refusal);
  }

  const leave = () => panel.focus({ preventScroll: true });
  part.marker.onchange = () => send("sign_in", part.marker.value);
  part.question.onchange = () => send("choose", part.question.value);
  part.names.onchange = () => send("show_names", part.names.checked);
  part.points.onchange = () => edit("give", part.points.value);
  part.comment.oninput = () => edit("comment", part.comment.value);
  part.none.onclick = click("give", "0");
  part.full.onclick = () => click("give", String(view.question.points))();
  part.alike.onclick = click("give_to_group");
  part.overrule.onclick = click("overrule");
  part.back.onclick = () => send("move", -1);
  part.next.onclick = () => send("move", 1);
  part.todo.onclick = () => send("next_to_do");

  const keys = { arrowleft: "back", arrowright: "next", n: "todo", 0: "none", f: "full" };
  const onKey = (event) => {
    event.target.setAttribute(OWN_KEYS, "");
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("textarea, select, input:not([type=checkbox])")) {
      if (key !== "escape" && (key !== "enter" || event.shiftKey)) return;
      leave();
    } else if (key in keys) part[keys[key]].click();
    else if (key === "c") part.comment.focus();
    else if (/^[1-9]$/.test(key)) part.rubric.children[key - 1]?.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  panel.addEventListener("keydown", onKey, { capture: true });
  model.on("change:view", draw);
  draw();
  return () => {
    model.off("change:view", draw);
    clearTimeout(timer);
  };
}

export default { render };
