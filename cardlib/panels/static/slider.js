// The browser's own slider, over a list of options. Unlike that of ipywidgets, it has a name
// and a value that a screen reader can say.

function render({ model, el }) {
  const label = el.appendChild(document.createElement("label"));
  const slider = document.createElement("input");
  const shown = document.createElement("b");
  const options = model.get("options");
  Object.assign(slider, { type: "range", min: 0, max: options.length - 1 });
  shown.ariaHidden = "true";
  label.className = "cardlib-slider";
  label.append(model.get("description"), slider, shown);

  const draw = () => {
    slider.value = options.indexOf(model.get("value"));
    slider.ariaValueText = shown.textContent = model.get("value");
  };
  slider.addEventListener("input", () => {
    model.set("value", options[slider.value]);
    model.save_changes();
  });
  model.on("change:value", draw);
  draw();
}

export default { render };
