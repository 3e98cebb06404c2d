// Where the course's additions are plugged into JupyterLite.
import { offerNewEdition } from "./editions.js";
import { answerLikeAServer, upload } from "./files.js";
import { tell } from "./notices.js";
import { Python } from "./python.js";
import { guardSaves } from "./saving.js";

const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";

export default async function plugins(require) {
  const { PageConfig } = await require("@jupyterlab/coreutils");
  const { IDocumentManager } = await require("@jupyterlab/docmanager");
  const { FileBrowserModel } = await require("@jupyterlab/filebrowser");
  const { ILoggerRegistry } = await require("@jupyterlab/logconsole");
  const { INotebookCellExecutor, runCell } = await require("@jupyterlab/notebook");
  const { IKernelClient } = await require("@jupyterlite/kernel");
  const { IServiceWorkerManager } = await require("@jupyterlite/server");

  const documents = {
    id: "linreg-course:documents",
    autoStart: true,
    requires: [IDocumentManager],
    activate(app, manager) {
      const { contents } = app.serviceManager;
      answerLikeAServer(contents);
      for (const kind of ["Notebook", "Editor"]) {
        app.docRegistry.addWidgetExtension(kind, {
          createNew: (_, context) => guardSaves(context, contents),
        });
      }
      onShown(app, (panel) => {
        offerNewEdition(panel.context, contents);
        panel.disposed.connect(explainEmptyPage);
      });
      app.commands.addCommand("linreg-course:upload", {
        label: "Upload",
        caption: "Put a file from your computer beside this notebook",
        execute: () => upload(new FileBrowserModel({ manager }), app.shell.currentWidget.context),
      });
    },
  };

  const executor = {
    id: "linreg-course:cell-executor",
    autoStart: true,
    provides: INotebookCellExecutor, // the last plugin to provide it wins
    requires: [IKernelClient, IServiceWorkerManager],
    optional: [ILoggerRegistry], // only a notebook's page has one
    async activate(app, kernels, serviceWorker, logs) {
      // A kernel that starts before the service worker never sees the student's files.
      if (navigator.serviceWorker) await serviceWorker.ready.catch(() => {});
      const { pyodideUrl } = JSON.parse(PageConfig.getOption("litePluginSettings"))[KERNEL];
      let python;
      onShown(app, (panel) => {
        python = new Python(panel, kernels, logs, pyodideUrl);
        if (!app.hasPlugin(KERNEL)) python.neverArrived();
      });
      return {
        runCell: async (options) =>
          (options.cell.model.type !== "code" || await python.waitToRun(options.cell)) &&
          runCell(options),
      };
    },
  };

  return [documents, executor];
}

// Save As closes the notebook, and opens the copy in another tab.
function explainEmptyPage() {
  tell("closed", "This notebook has been closed.", { "Open it again": () => location.reload() });
}

// A page shows one notebook. It also opens others unseen, on their way to a tab of their own.
function onShown(app, action) {
  app.shell.currentChanged.connect(function shown() {
    const panel = app.shell.currentWidget;
    if (!panel?.sessionContext) return;
    app.shell.currentChanged.disconnect(shown);
    action(panel);
  });
}
