// Python, off the page's thread. It answers each request in turn, fetching packages as they are needed.
const LABELS = { scipy: "SciPy", matplotlib: "Matplotlib", sklearn: "scikit-learn", markdown_it: "the typesetter" };
let started;
let queue = Promise.resolve();
let loading = "Python";
let bytes = 0;
let said = "";

function say(doing) {
  if (doing !== said) postMessage({ doing: (said = doing) });
}

// Pyodide reports no progress, and waits for ever when its own download fails.
const plainFetch = fetch;
self.fetch = async (...request) => {
  const fail = (reason) => postMessage({ broken: reason });
  const response = await plainFetch(...request).catch((error) => {
    fail(error.message);
    throw error;
  });
  if (response.ok) count(response.clone().body.getReader()).catch((error) => fail(error.message));
  else fail(`error ${response.status}`);
  return response;
};

async function count(reader) {
  for (let chunk; !(chunk = await reader.read()).done;) {
    bytes += chunk.value.length;
    if (loading) say(`Loading ${loading}: ${Math.ceil(bytes / 1e6)} MB so far`);
  }
}

async function start({ pyodide: indexURL, course, typesetting }) {
  say("Loading Python");
  importScripts(`${indexURL}pyodide.js`);
  const download = async (address) => (await fetch(address)).arrayBuffer();
  const [python, ours, lock] = await Promise.all([
    loadPyodide({ indexURL, packages: ["numpy", "pandas"] }),
    download(course),
    fetch(`${indexURL}pyodide-lock.json`).then((response) => response.json()),
  ]);
  const unpack = (zip) => python.unpackArchive(zip, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  const fetchers = { markdown_it: async () => unpack(await download(typesetting)) };
  for (const { name, imports } of Object.values(lock.packages)) {
    for (const module of imports) fetchers[module] ??= () => python.loadPackage(name);
  }
  loading = "";
  say("Starting Python");
  unpack(ours);
  python.pyimport("pandas");
  return { handle: python.pyimport("linreg_runner.browser").handle, fetchers };
}

async function answer(request) {
  const { handle, fetchers } = await started;
  const announce = (running) => postMessage({ running });
  while (true) {
    say("Running");
    const reply = JSON.parse(handle(JSON.stringify(request), JSON.stringify(Object.keys(fetchers)), announce));
    if (!reply.missing) return reply;
    [loading, bytes] = [LABELS[reply.missing] ?? reply.missing, 0];
    say(`Loading ${loading}`);
    await fetchers[reply.missing]();
    delete fetchers[reply.missing];
    loading = "";
  }
}

self.onmessage = ({ data: { addresses, request } }) => {
  if (addresses) {
    started = start(addresses);
    started.catch((error) => postMessage({ broken: error.message }));
  } else {
    queue = queue.then(() => answer(request)).then(
      (reply) => postMessage({ reply }),
      (error) => postMessage({ crashed: error.message.trim().split("\n").at(-1) }),
    );
  }
};
