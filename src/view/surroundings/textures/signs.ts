import { FULL_TURN } from "../../../base/geometry/angles.ts";
import type { LensShape, SignFace } from "../mesh/layers.ts";
import type { Brush, Painter } from "./brush.ts";
import { paintBicycle } from "./surfaces.ts";

const [RED, BLUE, WHITE, BLACK, YELLOW] = ["#c8201e", "#15549f", "#f6f6f2", "#17181a", "#f4c41a"];
const STRAIGHT = "M43 84V44H29L50 15L71 44H57V84Z";
const RIGHT = "M29 80V54Q29 35 48 35H58V22L85 41.5L58 61V48H50Q42 48 42 56V80Z";
const OCTAGON = "M30 1H70L99 30V70L70 99H30L1 70V30Z";

const mirrored =
  (paint: Painter): Painter =>
  (brush) =>
    brush.transformed(0, -1, 1, paint);

function scaledShape(brush: Brush, colour: string, path: string, scale: number): void {
  brush.transformed(0, scale, scale, () => brush.shape(colour, path));
}

function disc(brush: Brush, colour: string): void {
  brush.oval(WHITE, 50, 50, 49);
  brush.oval(colour, 50, 50, 47);
}

function ring(brush: Brush): void {
  disc(brush, RED);
  brush.oval(WHITE, 50, 50, 36);
}

const only =
  (arrow: string): Painter =>
  (brush) => {
    disc(brush, BLUE);
    brush.shape(WHITE, arrow);
  };

const banned =
  (arrow: string): Painter =>
  (brush) => {
    ring(brush);
    scaledShape(brush, BLACK, arrow, 0.82);
    brush.stroke(RED, 7.5, "M22 22L78 78");
  };

const limit =
  (speed: string): Painter =>
  (brush) => {
    ring(brush);
    brush.text(BLACK, speed, 53, 48, 56);
  };

const nextTurn =
  (arrow: string): Painter =>
  (brush) => {
    brush.rect(YELLOW, 6, 6, 88, 88);
    brush.stroke(BLACK, 3, "M11 11H89V89H11Z");
    scaledShape(brush, BLACK, arrow, 0.95);
  };

function oneWay(brush: Brush): void {
  brush.rect(WHITE, 1, 31, 98, 38);
  brush.rect(BLUE, 3, 33, 94, 34);
  brush.shape(WHITE, "M8 44H70V36L93 50L70 64V56H8Z");
}

function roundabout(brush: Brush): void {
  disc(brush, BLUE);
  for (let third = 0; third < 3; third++) {
    brush.transformed((third * FULL_TURN) / 3, 1, 1, () => {
      brush.stroke(WHITE, 8, "M76 40A28 28 0 0 0 50 22");
      brush.shape(WHITE, "M52 10V34L34 24Z");
    });
  }
}

function walker(brush: Brush, colour: string): void {
  brush.oval(colour, 53, 17, 8);
  brush.stroke(colour, 13, "M51 33L48 54", "round");
  brush.stroke(colour, 8, "M48 54L62 68L66 86M48 54L42 72L29 84M51 32L62 46L72 50M50 32L37 41L32 53", "round");
}

export const SIGN_PAINTERS: Record<SignFace, Painter> = {
  yield(brush) {
    brush.shape(WHITE, "M0 8H100L50 95Z");
    brush.shape(RED, "M3.5 10H96.5L50 91Z");
    brush.shape(WHITE, "M21 20H79L50 70.5Z");
  },
  priority(brush) {
    const diamond = "M50 1L99 50L50 99L1 50Z";
    for (const [colour, scale] of [
      [BLACK, 1],
      [WHITE, 0.96],
      [BLACK, 0.62],
      [YELLOW, 0.59],
    ] as const)
      scaledShape(brush, colour, diamond, scale);
  },
  stop(brush) {
    brush.shape(WHITE, OCTAGON);
    scaledShape(brush, RED, OCTAGON, 0.93);
    brush.text(WHITE, "STOP", 52, 36, 80);
  },
  noEntry(brush) {
    disc(brush, RED);
    brush.rect(WHITE, 14, 41, 72, 18);
  },
  noLeft: mirrored(banned(RIGHT)),
  noRight: banned(RIGHT),
  noStraight: banned(STRAIGHT),
  oneWayLeft: mirrored(oneWay),
  oneWayRight: oneWay,
  onlyLeft: mirrored(only(RIGHT)),
  onlyRight: only(RIGHT),
  onlyStraight: only(STRAIGHT),
  speed30: limit("30"),
  speed50: limit("50"),
  nextTurnLeft: mirrored(nextTurn(RIGHT)),
  nextTurnRight: nextTurn(RIGHT),
  nextTurnStraight: nextTurn(STRAIGHT),
  busStop(brush) {
    brush.oval("#17734a", 50, 50, 49);
    brush.oval(YELLOW, 50, 50, 39);
    brush.text("#17734a", "H", 54, 62, 60);
  },
  zebraCrossing(brush) {
    brush.rect(WHITE, 2, 2, 96, 96);
    brush.rect(BLUE, 5, 5, 90, 90);
    brush.shape(WHITE, "M50 11L91 86H9Z");
    for (let x = 24; x < 76; x += 11.5) brush.rect(BLACK, x, 77, 6.5, 6);
    brush.context.translate(0, 7);
    brush.transformed(0, 0.52, 0.52, () => walker(brush, BLACK));
  },
  roundabout,
  roundaboutClockwise: mirrored(roundabout),
};

const ARROW = "M50 88V16M24 42L50 14L76 42";
const arrow =
  (turn: number): Painter =>
  (brush) =>
    brush.transformed(turn, 1, 1, () => brush.stroke("white", 16, ARROW, "round"));
const straightAndRight: Painter = (brush) =>
  brush.stroke("white", 11, "M36 86V16M20 33L36 14L52 33M36 64H84M68 48L86 64L68 80", "round");

export const LENS_PAINTERS: Record<LensShape, Painter> = {
  round: (brush) => brush.oval("white", 50, 50, 48),
  l: arrow(-Math.PI / 2),
  s: arrow(0),
  r: arrow(Math.PI / 2),
  ls: mirrored(straightAndRight),
  sr: straightAndRight,
  standing(brush) {
    brush.oval("white", 50, 15, 9);
    brush.stroke("white", 9, "M44 32V88M56 32V88M34 58L37 32H63L66 58", "round");
    brush.rect("white", 42, 30, 16, 30);
  },
  walking: (brush) => walker(brush, "white"),
  bicycle: (brush) => paintBicycle(brush, "white"),
};
