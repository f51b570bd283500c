// Shows the cards that Python drew, moves those that changed, and sends back each pick.

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const DEALT = { opacity: 0, transform: "translate(70px, -36px) rotate(12deg)" };

// Each card and how far across it lies, under a name that is the same after a redraw.
function survey(cloth) {
  const found = new Map();
  cloth.querySelectorAll(".cardlib-cards").forEach((row, seat) => {
    for (const card of row.querySelectorAll("[data-card]")) {
      let name = `${seat} ${card.dataset.card}`;
      while (found.has(name)) name += " again";
      found.set(name, { card, place: [...row.children].indexOf(card), x: card.offsetLeft });
    }
  });
  return found;
}

function move(before, after) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const fresh = [...after.keys()].filter((name) => !before.has(name));
  for (const [name, { card, place, x }] of after) {
    const timing = { duration: 260, easing: "ease-out", fill: "backwards" };
    const old = before.get(name);
    if (!old) {
      const delay = fresh.indexOf(name) * Math.min(50, 300 / fresh.length);
      card.animate([DEALT, {}], { ...timing, delay });
    } else if (old.place !== place && card.dataset.card !== "down") {
      card.animate([{ transform: `translateX(${old.x - x}px)` }, {}], timing);
    }
  }
}

// Python writes plain spans, so that a still picture has nothing that looks like a button.
function makeLive(cloth) {
  for (const part of cloth.querySelectorAll("[data-tag]")) {
    const tag = part.appendChild(document.createElement("span"));
    tag.className = "cardlib-tag";
    tag.textContent = part.dataset.tag;
  }
  for (const part of cloth.querySelectorAll("[data-pick]")) {
    part.role = "button";
    part.tabIndex = 0;
    const isToggle = !part.closest(".cardlib-piles, .cardlib-move");
    if (isToggle) part.ariaPressed = String(part.classList.contains("cardlib-picked"));
  }
}

function render({ model, el }) {
  const [cloth, news] = ["cardlib-cloth", "cardlib-news"].map((name) => {
    const part = el.appendChild(document.createElement("div"));
    part.className = name;
    return part;
  });
  news.role = "status";

  const drawCards = () => {
    const before = survey(cloth);
    const focused = cloth.contains(document.activeElement) && document.activeElement.dataset.pick;
    if (focused) el.dispatchEvent(new Event("cardlib-hold-focus", { bubbles: true }));
    cloth.innerHTML = model.get("cards");
    makeLive(cloth);
    if (focused) cloth.querySelector(`[data-pick="${focused}"]`)?.focus({ preventScroll: true });
    move(before, survey(cloth));
  };
  const drawNews = () => {
    news.innerHTML = model.get("news");
  };

  cloth.addEventListener("click", (event) => {
    const part = event.target.closest("[data-pick]");
    if (part) model.send({ pick: Number(part.dataset.pick) });
  });
  cloth.addEventListener("keydown", (event) => {
    const parts = [...cloth.querySelectorAll("[data-pick]")];
    if (event.key in ARROWS) {
      parts.at((parts.indexOf(event.target) + ARROWS[event.key]) % parts.length)?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      const confirm = el.closest(".cardlib-panel").querySelector(".cardlib-confirms:enabled");
      if (!event.repeat) ((event.key === "Enter" && confirm) || event.target).click();
    } else {
      return;
    }
    event.preventDefault();
  });
  model.on("change:cards", drawCards);
  model.on("change:news", drawNews);
  drawCards();
  drawNews();
}

export default { render };
