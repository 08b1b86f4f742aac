// A script that failed to load leaves the page dead, so it is loaded afresh once the server answers. This is no
// module, and imports nothing: it has to be listening before the others fail.

(() => {
  const WAIT_MS = 2000;
  let hasFailed = false;

  async function reloadIfServerAnswers() {
    const reply = await fetch("/healthz").catch(() => null);
    if (reply?.ok) location.reload();
    else setTimeout(reloadIfServerAnswers, WAIT_MS);
  }

  addEventListener("error", ({ target }) => {
    if (hasFailed || !(target instanceof HTMLScriptElement)) return;
    hasFailed = true;
    document.documentElement.dataset.retrying = "";
    setTimeout(reloadIfServerAnswers, WAIT_MS);
  }, true);
})();
