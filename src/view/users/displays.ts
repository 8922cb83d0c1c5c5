import { Matrix4, Vector3 } from "three";
import { NO_BAND } from "../../model/frames/frame.ts";
import type { Appearance } from "./appearance.ts";
import type { Batches } from "./batches.ts";
import type { DisplayFit, TextPanel } from "./display-models.ts";
import type { DisplayTexts } from "./display-texts.ts";
import { Switch } from "./finishes.ts";
import { putText } from "./glows.ts";

export function hasLitDisplay({ band, text }: Appearance): boolean {
  return band !== NO_BAND || text !== "";
}

/** Takes a square from -1 to 1 in x and y to the panel. */
function panelMatrix({ middle, facing, breadth, height }: TextPanel): Matrix4 {
  const outward = new Vector3(Math.cos(facing), Math.sin(facing), 0);
  const rightward = new Vector3(-outward.y, outward.x, 0).multiplyScalar(breadth / 2);
  return new Matrix4().makeBasis(rightward, new Vector3(0, 0, height / 2), outward).setPosition(...middle);
}

/** `body` is the matrix of the model that the display fits. */
export function putBand(bodies: Batches, { band }: Appearance, fit: DisplayFit, body: Matrix4): void {
  if (band !== NO_BAND) bodies.put(fit.band, body, band, Switch.head);
}

export function putPanels(
  patches: Batches,
  texts: DisplayTexts,
  { text }: Appearance,
  fit: DisplayFit,
  body: Matrix4,
): void {
  const slot = text.trim() === "" ? undefined : texts.slotOf(text);
  if (slot === undefined) return;
  for (const panel of fit.panels) putText(patches, panelMatrix(panel).premultiply(body), slot);
}
