// Airflow's frame may open no tab, and most sites refuse to be shown in a frame. So Airflow's page opens the link.

const host = window.frameElement?.ownerDocument;

function follow(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.button > 1 || !/^https?:$/.test(link.protocol) || link.hasAttribute("download")) return;
  const wantsTab = link.target === "_blank" || event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
  if (link.origin === location.origin && !wantsTab) return;
  event.preventDefault();
  Object.assign(host.createElement("a"), { href: link.href, target: "_blank", rel: "noreferrer" }).click();
}

if (host) {
  addEventListener("click", follow);
  addEventListener("auxclick", follow);
  // The address bar shows Airflow's address and not this page's, which is the one to share or print.
  document.getElementById("own-tab").style.visibility = "visible";
}
