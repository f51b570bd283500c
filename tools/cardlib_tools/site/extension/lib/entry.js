// The container that JupyterLab's own builder would make, so that the extension needs no build.
(() => {
  const index = new URL("index.js", document.currentScript.src);
  let shared;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cardlib = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const plugins = await (await import(index)).plugins(shared);
      return () => ({ __esModule: true, default: plugins });
    },
  };
})();
