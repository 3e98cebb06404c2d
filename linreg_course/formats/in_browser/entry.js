// JupyterLite loads this as a prebuilt extension. It expects a webpack container, which is only
// these two functions, so no bundler is needed.
{
  const plugins = new URL("plugins.js", document.currentScript.src);
  let shared;

  // One of Jupyter's own packages. Each is there in a single version.
  const require = async (name) => (await Object.values(shared[name])[0].get())();

  globalThis._JUPYTERLAB ??= {};
  globalThis._JUPYTERLAB["linreg-course"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const list = await (await import(plugins)).default(require);
      return () => list;
    },
  };
}
