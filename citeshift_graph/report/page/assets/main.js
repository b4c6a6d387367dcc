// Starts the page. An open story is in the address, so Back closes it and a link can point to it.

function followAddress() {
  const number = location.hash.startsWith("#work=")
    ? works.findIndex((work) => storyAddress(work) === location.hash)
    : -1;
  if (number >= 0) showStory(number);
  else byId("story").close();
}

byId("story").onclick = ({ target, currentTarget: dialog }) => {
  if (target === dialog) dialog.close(); // the backdrop
};
byId("story").onclose = ({ target }) => {
  if (target.open) return; // another story has opened since
  closeCharts();
  if (location.hash.startsWith("#work=")) history.replaceState(null, "", location.href.split("#")[0]);
};
byId("methods-copy").onclick = async ({ target }) => {
  getSelection().selectAllChildren(byId("methods-text"));
  await navigator.clipboard.writeText(byId("methods-text").innerText);
  target.textContent = "Copied";
};

if (data.rankings.length) startRankings();
// Plotly comes last in the file, so that the rankings need not wait for it.
addEventListener("load", () => {
  addEventListener("hashchange", followAddress);
  followAddress();
  if (data.map) startMap();
});
