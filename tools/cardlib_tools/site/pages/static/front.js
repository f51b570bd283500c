// The front page: its puzzle, a button that carries on, and Python fetched while the visitor reads.

const before = [...document.querySelector(".bench .row").children];
document.getElementById("shuffle").addEventListener("click", () => {
  const cards = before.map((card) => card.cloneNode(true));
  for (let i = cards.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * i); // the fault of the code beside it
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  document.getElementById("shuffled").replaceChildren(...cards);
});

const pythonFiles = document.getElementById("python-files");
if (pythonFiles) {
  if (!navigator.connection?.saveData) fetchAhead(JSON.parse(pythonFiles.textContent));
  offerToCarryOn();
  window.addEventListener("pageshow", offerToCarryOn); // after the Back button
}

// The extension keeps this note; see its memory.js.
function offerToCarryOn() {
  const place = JSON.parse(localStorage.getItem(`cardlib:place:${new URL(".", location).pathname}`));
  if (!place) return;
  const button = document.querySelector("a.start");
  button.textContent = `▶ Carry on: ${place.label}`;
  button.href = "lab/index.html?carry-on";
}

// Few at a time, because leaving the page throws away any file that has not fully arrived.
function fetchAhead(files) {
  const fetchTheRest = async () => {
    while (files.length) await (await fetch(files.shift(), { priority: "low" })).blob();
  };
  for (let lane = 0; lane < 2; lane++) fetchTheRest().catch(console.warn);
}
