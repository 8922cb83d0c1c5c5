import { type BUILDING_TEXTURES, SHOP_NAMES } from "../mesh/layers.ts";
import { type Brush, grey, type Painter } from "./brush.ts";

// A bay of a façade is one window wide and one storey high. The shader reads its colours as materials: grey is
// itself, blue is glass, green is the house's own paint, and where nothing is painted the wall shows.
const GLASS = "rgb(0 0 255)";
const FRAME = grey(240);
const STONE = grey(222);
const woodwork = (level: number): string => `rgb(0 ${level} 0)`;

function glaze(brush: Brush, x: number, y: number, width: number, height: number, panes: number, transom = 0): void {
  brush.rect(FRAME, x, y, width, height);
  const pane = (width - 2) / panes;
  for (let at = 0; at < panes; at++) brush.rect(GLASS, x + 2 + at * pane, y + 2, pane - 2, height - 4);
  if (transom) brush.rect(FRAME, x, y + transom, width, 1.6);
  brush.shadow(x, y, width, 7, 0.5, 0);
  brush.rect(grey(0, 0.3), x, y, 1.2, height);
  brush.rect(grey(0, 0.15), x + width - 1, y, 1, height);
}

function ledge(brush: Brush, x: number, y: number, width: number, height: number, stain: number): void {
  brush.shadow(x + 1, y + height, width - 2, stain, 0.09, 0);
  brush.shadow(x, y + height, width, 2.5, 0.4, 0);
  brush.rect(STONE, x, y, width, height);
}

export const BUILDING_PAINTERS: Record<(typeof BUILDING_TEXTURES)[number], Painter> = {
  plaster(brush) {
    brush.fill(grey(240));
    brush.weather(0.03, 0.012, 7);
  },
  brick(brush) {
    brush.fill("rgb(225 245 250)");
    brush.bond(12, 36, 0.42, () => grey(brush.between(205, 245)));
    brush.weather(0.04, 0.03);
  },
  roofTiles(brush) {
    brush.fill(grey(150));
    brush.bond(14, 10, 0.6, () => grey(brush.between(205, 250)));
    for (let y = 0; y < 100; y += 10) brush.shadow(0, y, 100, 4, 0.38, 0);
    brush.weather(0.04, 0.05, 5);
  },
  casement(brush) {
    brush.rect(grey(245, 0.45), 25, 19, 50, 53);
    glaze(brush, 28, 22, 44, 48, 2);
    ledge(brush, 25, 70, 50, 2.4, 16);
  },
  shuttered(brush) {
    for (const x of [14, 68.5]) {
      brush.rect(grey(0, 0.25), x - 0.5, 20, 18.5, 52.5);
      brush.rect(woodwork(235), x, 20, 17.5, 51);
      for (let y = 23; y < 68; y += 3) brush.rect(woodwork(150), x + 2.2, y, 13, 1.1);
    }
    glaze(brush, 32, 20, 36, 51, 2, 17);
    ledge(brush, 29, 71, 42, 2.4, 14);
  },
  corniced(brush) {
    brush.rect(grey(0, 0.15), 25.3, 15, 49.4, 61);
    brush.rect(STONE, 26, 15, 48, 61);
    ledge(brush, 23, 10.5, 54, 3.4, 0);
    glaze(brush, 31, 19, 38, 56, 2, 16);
    ledge(brush, 24, 75, 52, 3, 14);
    brush.stroke(grey(0, 0.12), 0.8, "M31 83h38v9h-38z");
  },
  ribbon(brush) {
    brush.rect(grey(0, 0.2), 0, 0, 100, 0.8);
    brush.rect(grey(0, 0.15), 0, 0, 0.5, 100);
    glaze(brush, 6, 26, 88, 40, 3);
    ledge(brush, 5, 66, 90, 1.5, 12);
  },
  lancet(brush) {
    brush.shape(grey(205), "M31 82V30Q31 18 50 10Q69 18 69 30V82Z");
    brush.shape(GLASS, "M36 80V31Q36 21 50 14Q64 21 64 31V80Z");
    brush.stroke(grey(190), 1.4, "M50 14V80M36 32H64M36 48H64M36 64H64");
    ledge(brush, 29, 82, 42, 1.5, 10);
  },
  door(brush) {
    brush.rect(STONE, 26, 12, 48, 88);
    ledge(brush, 23, 9, 54, 3.4, 0);
    brush.rect(woodwork(215), 31, 17, 38, 83);
    brush.rect(GLASS, 34, 19.5, 32, 9);
    for (const x of [35, 52]) {
      brush.rect(GLASS, x, 36, 13, 26);
      brush.stroke(woodwork(130), 1.2, `M${x} 70h13v22h-13z`);
    }
    brush.rect(woodwork(90), 49.6, 32, 0.8, 68);
    brush.rect(grey(220), 51, 64, 4, 1.2);
    brush.shadow(31, 17, 38, 10, 0.5, 0);
    brush.rect(grey(190), 78, 52, 4, 7);
  },
  shopfront(brush) {
    brush.rect(woodwork(170), 5, 18, 90, 82);
    brush.rect(GLASS, 8, 21, 84, 66);
    brush.rect(woodwork(170), 8, 33, 84, 1.6);
    brush.rect(woodwork(170), 63, 21, 1.6, 66);
    brush.stroke(woodwork(110), 1, "M10 90h80v7h-80z");
    brush.shadow(5, 18, 90, 10, 0.5, 0);
  },
  garageDoor(brush) {
    brush.rect(grey(205), 10, 18, 80, 82);
    for (let y = 18; y < 100; y += 10) brush.rect(grey(150), 10, y, 80, 1);
    brush.shadow(10, 18, 80, 9, 0.5, 0);
  },
  shopNames(brush) {
    const row = 100 / SHOP_NAMES.length;
    for (const [at, name] of SHOP_NAMES.entries())
      brush.text("white", name, (at + 0.53) * row, row * 0.86, 96, at % 2 ? "Georgia, serif" : undefined);
  },
  awning(brush) {
    brush.fill("white");
    brush.rect(grey(175), 0, 0, 50, 100);
  },
  railing(brush) {
    for (let x = 4; x < 100; x += 12.5) brush.rect(grey(225), x, 0, 2.6, 90);
    brush.rect("white", 0, 0, 100, 6);
    brush.rect("white", 0, 85, 100, 4);
    brush.rect("white", 2.5, 0, 5.5, 100);
  },
};
