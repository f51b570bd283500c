// The marking panel. A student's words reach the page as text, or as HTML that safe_markdown.py has
// made from them, so none of them can run.

const OWN_KEYS = "data-lm-suppress-shortcuts"; // JupyterLab's shortcuts stop at this attribute
const PATIENCE_MS = 4000;
const LAYOUT = `
  <div class="row">
    <label>Marker <input data-part="marker" size="14" placeholder="your name"></label>
    <label>Question <select data-part="question"></select></label>
    <label><input type="checkbox" data-part="names"> Show names</label>
    <span data-part="progress" class="end"></span>
  </div>
  <div class="row">
    <button data-part="back"><kbd>←</kbd> Back</button>
    <button data-part="next"><kbd>→</kbd> Next</button>
    <button data-part="todo"><kbd>N</kbd> Next to mark</button>
    <span data-part="status" role="status" class="end"></span>
  </div>
  <details><summary>The question, and notes for markers</summary>
    <div data-part="asked" class="jp-RenderedHTMLCommon"></div></details>
  <p data-part="end" role="alert" class="notice"></p>
  <div data-part="paper" class="columns">
    <div>
      <strong data-part="title"></strong>
      <p data-part="group"></p>
      <div data-part="deals" class="text deals" tabindex="0" role="region" aria-label="Deals"></div>
      <div data-part="answer" class="answer" tabindex="0" role="region" aria-label="Answer"></div>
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
      <p data-part="difference" class="bad"></p>
      <label class="stack"><span><kbd>C</kbd> Comment for the student</span>
        <textarea data-part="comment" rows="2"></textarea></label>
      <div data-part="comments" class="row" role="group" aria-label="Earlier comments"></div>
      <button data-part="alike"></button>
      <div data-part="others" class="text"></div>
      <button data-part="overrule">Settle it with my mark</button>
    </div>
  </div>`;

const ENDS = {
  first: "That was the first answer. Press → to see it again.",
  last: "That was the last answer. Press ← to see it again.",
  "no-other": "No other answer needs a mark. Press ← to go back.",
  "no-answers": "Nobody has answered this question.",
};

// Says why no answer is shown, and what to do next.
function endNotice({ end, count, done }) {
  if (!end) return "";
  if (done < count) return `${ENDS[end]} Press N for the ${count - done} still to mark.`;
  return `${ENDS[end]} This question is done: choose another, or run cardlib grade again.`;
}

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
  // After a step, what is on the screen is not what the marker means. So their next moves wait here
  // until Python has said which answer the step leads to.
  const waiting = [];
  let step = view.heard;
  let draft = ""; // typed into the comment since that step
  let commentOnArrival = "";
  let isFirstKey = true; // since the points box took the focus
  const isStepping = () => view.heard < step;

  function say(text, bad) {
    part.status.textContent = text;
    part.status.classList.toggle("bad", Boolean(bad));
  }

  function send(move, ...given) {
    if (!["step", "next_to_do", "refresh"].includes(move)) refusal = "";
    model.send({ move, arguments: given, number: ++sent });
    say("…");
    clearTimeout(timer);
    timer = setTimeout(say, PATIENCE_MS, "Not saved: Python does not answer. Run the cell again.", true);
  }

  const inTurn = (action) => (isStepping() ? waiting.push(action) : action());
  const edit = (move, ...given) => view.paper && send(move, view.paper.id, ...given);
  const joined = (...texts) => texts.filter(Boolean).join(" ");

  function go(move, ...given) {
    inTurn(() => {
      send(move, ...given);
      step = sent;
    });
    part.paper.ariaBusy = "true";
    part.points.value = part.comment.value = draft = "";
  }

  // Redrawn buttons would drop the focus, and the next key would go to the notebook.
  const click = (action) => () => {
    panel.focus({ preventScroll: true });
    inTurn(action);
  };

  function writeComment() {
    const typed = part.comment.value;
    if (!isStepping()) return edit("comment", typed);
    draft = typed;
    waiting.push(() => edit("comment", joined(commentOnArrival, typed)));
  }

  function show(name, text) {
    part[name].textContent = text;
    part[name].hidden = !text;
  }

  function drawPaper(paper, question, isNew) {
    show("title", `Answer ${paper.place} of ${view.count}${paper.student && `: ${paper.student}`}`);
    for (const name of ["group", "verdict"]) show(name, paper[name]);
    show("deals", paper.deals.join("\n"));
    if (question.written) part.answer.innerHTML = paper.html;
    else part.answer.textContent = paper.text;
    part.answer.classList.toggle("code", !question.written);
    part.rubric.replaceChildren(
      ...question.rubric.map(([line, points], place) => {
        const label = `${points > 0 ? "+" : ""}${rounded(points)} ${line}`;
        const made = button(label, click(() => toggleLine(place)), place < 9 && place + 1);
        made.ariaPressed = String(paper.rubric.includes(line));
        return made;
      }),
    );
    // While an edit is on its way, a field is newer than the view.
    const isStale = (field) => view.heard === sent && document.activeElement !== field;
    if (isNew || isStale(part.comment)) part.comment.value = joined(paper.comment, draft);
    const isTyping = document.activeElement === part.points && part.points.value;
    if (isNew ? !isTyping : isStale(part.points)) part.points.value = paper.points;
    show("worth", `of ${rounded(question.points)}`);
    show("difference", paper.line_points && `The lines add up to ${paper.line_points}. Your points count.`);
    const reusable = view.comments.filter((text) => !paper.comment.includes(text));
    const add = (text) => () => {
      part.comment.value = joined(part.comment.value, text);
      leave();
      writeComment();
    };
    part.comments.replaceChildren(...reusable.map((text) => button(text, add(text))));
    const canSpread = paper.alike && paper.points;
    show("alike", canSpread ? `Give the same to ${paper.alike} more with this mistake` : "");
    const news = paper.overrulers.map((name) => `${name} has overruled your mark.`);
    if (paper.conflict) news.push("The markers disagree.");
    show("others", [...news, ...paper.others].join("\n"));
    part.others.classList.toggle("bad", news.length > 0);
    part.overrule.hidden = !paper.conflict;
  }

  function draw() {
    const [before, wasStepping] = [view.paper?.id, isStepping()];
    view = model.get("view");
    refusal = view.error || refusal;
    const hasArrived = wasStepping && !isStepping();
    if (hasArrived) commentOnArrival = view.paper?.comment;
    while (waiting.length && !isStepping()) waiting.shift()();
    if (isStepping()) return;
    part.paper.ariaBusy = "false";
    const { paper, question } = view;
    if (document.activeElement !== part.marker) part.marker.value = view.marker;
    part.question.replaceChildren(
      ...view.questions.map(([id, written]) => new Option(`${id} (${written ? "written" : "code"})`, id)),
    );
    part.question.value = question.id;
    if (view.heard === sent) part.names.checked = view.names;
    const counts = [`${view.done} of ${view.count} marked`];
    if (view.conflicts) counts.push(`${view.conflicts} in conflict`);
    if (view.overruled) counts.push(`${view.overruled} of yours overruled`);
    show("progress", counts.join(", "));
    if (asked !== question.asked) part.asked.innerHTML = asked = question.asked;
    if (part.end.textContent !== endNotice(view)) part.end.textContent = endNotice(view);
    part.end.dataset.end = view.end;
    // With no answer, the comment box stays, so that the letters of a comment never act as keys.
    const focused = document.activeElement;
    if (!paper && focused !== part.comment && part.paper.contains(focused)) leave();
    part.paper.classList.toggle("no-answer", !paper);
    part.comment.readOnly = !paper;
    if (!paper) part.comment.value = "";
    if (paper) drawPaper(paper, question, hasArrived || paper.id !== before);
    draft = "";
    if (view.heard < sent) return;
    clearTimeout(timer);
    const saved = `Your marks are in marks/${view.marker}.csv. Grade again to count them.`;
    say(refusal || (view.marker ? saved : "Type your name to start."), refusal);
  }

  function toggleLine(place) {
    const line = view.question.rubric[place];
    if (line) edit("toggle", line[0]);
  }

  const leave = () => panel.focus({ preventScroll: true });
  const refresh = () => view.heard === sent && send("refresh");
  part.marker.onchange = () => go("sign_in", part.marker.value);
  part.question.onchange = () => go("choose", part.question.value);
  part.names.onchange = () => send("show_names", part.names.checked);
  part.points.onfocus = () => (isFirstKey = true);
  part.points.oninput = () => {
    const given = [part.points.value, isFirstKey];
    isFirstKey = false;
    inTurn(() => edit("type_points", ...given));
  };
  part.points.onchange = () => {
    const typed = part.points.value;
    inTurn(() => edit("give", typed));
  };
  part.comment.oninput = writeComment;
  part.none.onclick = click(() => edit("give", "0"));
  part.full.onclick = click(() => edit("give", rounded(view.question.points)));
  part.alike.onclick = click(() => edit("give_to_group"));
  part.overrule.onclick = click(() => edit("overrule"));
  part.back.onclick = () => go("step", -1);
  part.next.onclick = () => go("step", 1);
  part.todo.onclick = () => go("next_to_do");
  window.addEventListener("focus", refresh); // the marker may be back from grading late work
  panel.addEventListener("pointerenter", refresh);

  const keys = { arrowleft: "back", arrowright: "next", n: "todo", 0: "none", f: "full" };
  const onKey = (event) => {
    event.target.setAttribute(OWN_KEYS, "");
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isInText = event.target.matches("textarea, input:not([type=checkbox])");
    const isLeaving = key === "escape" || (key === "enter" && !event.shiftKey);
    if (isLeaving && (isInText || event.target === part.question)) leave();
    else if (isInText) return;
    else if (key in keys) part[keys[key]].click();
    else if (key === "c") part.comment.focus();
    else if (/^[1-9]$/.test(key)) click(() => toggleLine(key - 1))();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  panel.addEventListener("keydown", onKey, { capture: true });
  model.on("change:view", draw);
  draw();
  return () => {
    model.off("change:view", draw);
    window.removeEventListener("focus", refresh);
    clearTimeout(timer);
  };
}

export default { render };
