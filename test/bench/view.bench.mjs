// Prints the CPU time and the load of drawing 1,000 road users of every kind, without the map and without a GPU.
import { importSource } from "./support.mjs";

const { crowdedStreets, drawnLoad, startView } = await importSource(`
  export { crowdedStreets } from "./test/view/frame-users.ts";
  export { drawnLoad, startView } from "./test/view/support.ts";`);

const [WARM_UP, FRAMES] = [300, 500];

function measure(quality, darkness) {
  const view = startView({ quality, darkness });
  let cpuMs = 0;
  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    view.receive(frame / 50, crowdedStreets(1000, (frame % 100) / 50));
    const before = process.cpuUsage();
    view.render();
    const { user, system } = process.cpuUsage(before);
    if (frame >= WARM_UP) cpuMs += (user + system) / 1000;
  }
  return { "CPU ms per frame": Number((cpuMs / FRAMES).toFixed(2)), ...drawnLoad(view.world) };
}

console.table({ "high, day": measure("high", 0), "high, night": measure("high", 1), "low, day": measure("low", 0) });
