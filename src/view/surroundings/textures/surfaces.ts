import { FULL_TURN } from "../../../base/geometry/angles.ts";
import type { PLANT_TEXTURES, SURFACE_TEXTURES } from "../mesh/layers.ts";
import { type Brush, grey, type Painter } from "./brush.ts";

export function paintBicycle(brush: Brush, colour: string): void {
  const wheels = "M8 62a17 17 0 1 0 34 0a17 17 0 1 0 -34 0M58 62a17 17 0 1 0 34 0a17 17 0 1 0 -34 0";
  brush.stroke(colour, 5, `${wheels}M25 62L39 36H66L48 62ZM48 62L37 28M30 27H45M75 62L64 25H74`, "round");
}

function speckle(brush: Brush, count: number, paint: (x: number, y: number) => void): void {
  for (let speck = 0; speck < count; speck++) paint(brush.between(0, 100), brush.between(0, 100));
}

function leaf(brush: Brush, x: number, y: number, size: number, light: number): void {
  const level = light * brush.between(0.78, 1.08);
  brush.oval(
    `rgb(${level * brush.between(0.88, 1.05)} ${level} ${level * 0.9})`,
    x,
    y,
    size,
    size * 0.55,
    brush.between(0, 3),
  );
}

// Most are near white: a look gives them their colour.
export const SURFACE_PAINTERS: Record<(typeof SURFACE_TEXTURES | typeof PLANT_TEXTURES)[number], Painter> = {
  plain: (brush) => brush.fill("white"),
  noise(brush) {
    const octaves = [4, 8, 16, 32, 64].map((cells) => brush.noise(cells));
    const [broad, fine] = [brush.noise(6), brush.noise(40)];
    brush.pixels((bytes) => {
      for (let at = 0; at < broad.length; at++) {
        let cloud = 0;
        for (let octave = 0; octave < octaves.length; octave++) cloud += octaves[octave][at] / (1 << octave);
        bytes[4 * at] = 128 + 75 * cloud;
        bytes[4 * at + 1] = 128 + 120 * broad[at];
        bytes[4 * at + 2] = 128 + 120 * fine[at];
        bytes[4 * at + 3] = 255;
      }
    });
  },
  asphalt(brush) {
    brush.fill(grey(212));
    speckle(brush, 900, (x, y) => brush.rect(grey(brush.between(150, 255), 0.7), x, y, 0.55, 0.55));
    brush.weather(0.1, 0.02);
  },
  wear(brush) {
    const streaks = brush.noise(14);
    const { size } = brush;
    brush.pixels((bytes) => {
      for (let x = 0; x < size; x++) {
        const wheelTracks = Math.max(0, -Math.cos((x / size) * 2 * FULL_TURN));
        for (let at = x; at < streaks.length; at += size)
          bytes[4 * at + 3] += wheelTracks * (22 + 12 * streaks[at]) * (1 - bytes[4 * at + 3] / 255);
      }
    });
    brush.rect(grey(0, 0.11), 12, 20, 46, 8);
    brush.stroke(grey(0, 0.2), 0.5, "M12 20v8M58 20v8");
    brush.stroke(grey(0, 0.24), 0.4, "M80 52l3 3l-4 4l5 3l-2 5l3 4M20 84l12 .6l9 -.8l16 .9l11 -.4");
  },
  slabs(brush) {
    brush.fill(grey(168));
    brush.bond(5, 6, 0.6, () => grey(brush.between(218, 242)));
    brush.weather(0.05, 0.03);
  },
  setts(brush) {
    brush.fill(grey(150));
    brush.bond(12, 14, 0.8, () => grey(brush.between(200, 250)));
    brush.weather(0.06, 0.03);
  },
  kerbstone(brush) {
    brush.fill(grey(232));
    brush.rect(grey(140), 0, 48, 100, 1.5);
    brush.rect(grey(140), 48, 0, 1.5, 100);
    brush.weather(0.07, 0.04);
  },
  grass(brush) {
    brush.fill(grey(205));
    speckle(brush, 2500, (x, y) =>
      brush.rect(`rgb(${brush.between(160, 255)} ${brush.between(190, 250)} 190 / 0.6)`, x, y, 0.5, 1.3),
    );
    brush.weather(0.12, 0.05, 16);
  },
  furrows(brush) {
    brush.fill(grey(230));
    for (let x = 0; x < 100; x += 12.5) brush.rect(grey(190), x, 0, 4, 100);
    brush.weather(0.12, 0.05);
  },
  gravel(brush) {
    brush.fill(grey(205));
    speckle(brush, 1500, (x, y) => brush.rect(grey(brush.between(140, 255)), x, y, 1.2, 1.2));
    brush.weather(0.08, 0.04);
  },
  sleepers(brush) {
    for (let y = 0; y < 100; y += 25) brush.rect("#6f6257", 0, y, 100, 10);
    brush.weather(0.1, 0.1);
  },
  paint(brush) {
    brush.fill("white");
    const worn = brush.noise(12);
    brush.pixels((bytes) => {
      for (let at = 0; at < worn.length; at++) bytes[4 * at + 3] = 250 - brush.random() ** 3 * (80 + 70 * worn[at]);
    });
  },
  shade(brush) {
    brush.shadow(0, 0, 100, 100, 0.22, 0);
    brush.shadow(0, 0, 100, 35, 0.22, 0);
  },
  manhole(brush) {
    brush.oval("#7b7873", 50, 50, 48);
    brush.oval("#3c3936", 50, 50, 40);
    for (let y = 22; y < 80; y += 9)
      for (let x = 22; x < 80; x += 9) if (Math.hypot(x - 48, y - 48) < 32) brush.rect("#5d5852", x, y, 5, 5);
  },
  bicycleMark: (brush) => paintBicycle(brush, "white"),
  busMark: (brush) => brush.transformed(0, 1, 2.4, () => brush.text("white", "BUS", 52, 44, 94)),
  bark(brush) {
    brush.fill(grey(215));
    speckle(brush, 200, (x, y) => brush.rect(grey(brush.between(110, 255), 0.6), x, y - 15, 2.5, 30));
  },
  leaves(brush) {
    for (let spray = 0; spray < 34; spray++) {
      const [angle, out] = [spray * 2.4, 38 * Math.sqrt((34 - spray) / 34)];
      const [x, y] = [50 + Math.cos(angle) * out, 50 + Math.sin(angle) * out];
      for (let one = 0; one < 20; one++)
        leaf(brush, x + brush.between(-8, 8), y + brush.between(-8, 8), 2.7, 150 + one * 5.2);
    }
  },
  needles(brush) {
    for (let twig = 0; twig < 500; twig++) {
      const [angle, out] = [brush.between(0, FULL_TURN), 36 * brush.random()];
      const tip = angle + brush.between(-0.6, 0.6);
      const path = `M${50 + Math.cos(angle) * out} ${50 + Math.sin(angle) * out}l${Math.cos(tip) * 13} ${Math.sin(tip) * 13}`;
      brush.stroke(grey(brush.between(160, 250)), 1.7, path);
    }
  },
  hedge(brush) {
    brush.fill(grey(135));
    speckle(brush, 1700, (x, y) => leaf(brush, x, y, 1.9, brush.between(165, 255)));
  },
};
