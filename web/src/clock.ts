// A worker's timer keeps its rate in a hidden tab, where the page's own falls to once a second.

setInterval(() => postMessage(0), 1000 / 60);
