import { Matrix4, type Object3D, type Vector3 } from "three";
import { clamp } from "../../base/geometry/scalar.ts";
import type { Weather } from "../../model/scenario/weather.ts";
import type { Quality } from "../stage.ts";
import { type Appearance, varietyOf } from "./appearance.ts";
import { Batches } from "./batches.ts";
import { type DisplayFit, OPEN_BODY, OPEN_DISPLAY } from "./display-models.ts";
import { DisplayTexts } from "./display-texts.ts";
import { hasLitDisplay, putBand, putPanels } from "./displays.ts";
import { BLOCK } from "./distant-models.ts";
import { putPassenger } from "./driver.ts";
import { createPatchMaterial, PATCH, putGlows, putMarker, putShade } from "./glows.ts";
import { VEHICLE_MODELS } from "./layout.ts";
import { createUserMaterial } from "./material.ts";
import { type FigureModel, modelOf, type SectionedModel } from "./models.ts";
import { type Placing, place } from "./placing.ts";
import type { Trail } from "./trail.ts";
import { placeSection, putCockpit, putDistantSection, putSection, sectionPlacing } from "./vehicles.ts";

export interface Budget {
  /** Triangles over all passes: for all road users, and for the whole picture. */
  triangles: number;
  whole: number;
  /** Metres up to which a car gets its full and its close model. */
  fineRange: number;
  closeRange: number;
}

export const CROWD_BUDGETS: Record<Quality, Budget> = {
  low: { triangles: 20_000, whole: 60_000, fineRange: 45, closeRange: 0 },
  medium: { triangles: 80_000, whole: 320_000, fineRange: 80, closeRange: 20 },
  high: { triangles: 160_000, whole: 500_000, fineRange: 130, closeRange: 35 },
};

/** The share of their triangles that road users keep, however many the map takes. */
const LEAST_SHARE = 0.4;
/** The shares of the budget after which no close models, only stand-ins, only blocks and nothing more is drawn. */
const CLOSE_SHARE = 0.45;
const FINE_SHARE = 0.74;
const DISTANT_SHARE = 0.88;
const FULL_SHARE = 0.99;

/** Metres. */
const MARKED_FROM = 40;

export interface CrowdSetting {
  quality: Quality;
  /** 0 in daylight, 1 at night. */
  darkness: number;
  streetLights: boolean;
  leftHand: boolean;
  weather?: Weather;
}

/** Draws road users, nearest first, in as much detail as their distance deserves and the budget allows. */
export class Crowd {
  /** Whether the viewer's head moves freely. */
  inHeadset = false;
  private readonly bodies: Batches;
  private readonly texts = new DisplayTexts();
  private readonly patches: Batches;
  private readonly matrix = new Matrix4();
  private allowance = 0;
  private readonly unbuilt = [...VEHICLE_MODELS];

  constructor(
    parent: Object3D,
    private readonly setting: CrowdSetting,
    private readonly budget: Budget = CROWD_BUDGETS[setting.quality],
  ) {
    const material = createUserMaterial(setting.quality, setting.streetLights ? setting.darkness : 0, setting.weather);
    this.patches = new Batches(createPatchMaterial(this.texts.texture, setting.weather), false);
    this.bodies = new Batches(material, setting.quality !== "low");
    parent.add(this.bodies.group, this.patches.group);
    // With a mesh each, their shaders can be compiled before anyone is there.
    this.bodies.prepare(BLOCK);
    this.patches.prepare(PATCH);
  }

  get lacksModels(): boolean {
    return this.unbuilt.length > 0;
  }

  setVisible(isVisible: boolean): void {
    this.bodies.group.visible = this.patches.group.visible = isVisible;
  }

  private get triangles(): number {
    return this.bodies.triangles + this.patches.triangles;
  }

  private get spent(): number {
    return this.triangles / this.allowance;
  }

  /**
   * Starts a frame. Places are relative to `eye`, so that they stay exact as 32-bit floats on any map. `drawn` counts
   * the triangles of the whole last picture.
   */
  begin(eye: Vector3, drawn: number): void {
    const { triangles, whole } = this.budget;
    this.allowance = clamp(whole - (drawn - this.triangles), LEAST_SHARE * triangles, triangles);
    this.texts.nextPicture();
    for (const batches of [this.bodies, this.patches]) {
      batches.clear();
      batches.group.position.copy(eye);
    }
  }

  /** `range` is the metres from the camera. What `isBehind` it is there for its shadow and its light. */
  put(user: Appearance, range: number, trail?: Trail, isBehind = false): void {
    const model = modelOf(user.shape);
    if (this.spent > FULL_SHARE) return;
    if (this.spent > DISTANT_SHARE) {
      this.bodies.put(BLOCK, place(this.matrix, user, 0, user.length, user.width, user.height * 0.85), user.colour);
    } else if ("put" in model) {
      this.putPerson(model, user, range);
    } else {
      this.putVehicle(model, user, range, trail, isBehind);
    }
    if (user.isOwn && range > MARKED_FROM) putMarker(this.patches, user, range);
  }

  end(): void {
    this.bodies.commit();
    this.patches.commit();
  }

  /** Builds more kinds of vehicle, or the picture would stutter just as the first of a kind comes near. */
  buildAhead(ms: number): void {
    const endMs = performance.now() + ms;
    do {
      const next = this.unbuilt.shift();
      for (const model of [next, next?.doors?.left, next?.doors?.right, this.budget.closeRange > 0 && next?.close]) {
        if (model) this.bodies.prepare(model);
      }
    } while (this.lacksModels && performance.now() < endMs);
  }

  dispose(): void {
    this.bodies.dispose();
    this.patches.dispose();
    this.texts.texture.dispose();
  }

  private deservesDetail(user: Appearance, range: number): boolean {
    // A display is fitted to the full model, and would sink into a stand-in.
    return user.isOwn || ((range < this.budget.fineRange || hasLitDisplay(user)) && this.spent < FINE_SHARE);
  }

  private putDisplay(user: Appearance, fit: DisplayFit, body: Matrix4, hasText: boolean): void {
    putBand(this.bodies, user, fit, body);
    if (hasText && !user.isSeat) putPanels(this.patches, this.texts, user, fit, body);
  }

  private putPerson(model: FigureModel, user: Appearance, range: number): void {
    const { bodies, patches } = this;
    if (!this.deservesDetail(user, range * 1.4)) {
      // The stand-in is mostly its rider.
      if (user.occupants === 0) return;
      place(this.matrix, user, 0, Math.max(user.length, model.leastLength ?? 0), user.width, user.height);
      bodies.put(model.distant, this.matrix, user.colour);
    } else {
      model.put(bodies, user, this.inHeadset);
      putShade(patches, user, 0.15, user.length - 0.15, 0.1, this.setting.quality === "low" ? 0.3 : 0.15);
    }
    if (hasLitDisplay(user)) {
      const { length, width, height } = OPEN_BODY;
      place(this.matrix, user, 0, user.length / length, user.width / width, user.height / height);
      this.putDisplay(user, OPEN_DISPLAY, this.matrix, true);
    }
    if (this.setting.darkness > 0 && !user.isSeat) putGlows(patches, user, user, this.setting.darkness, model.lamps);
  }

  private putVehicle(
    model: SectionedModel,
    user: Appearance,
    range: number,
    trail: Trail | undefined,
    isBehind: boolean,
  ): void {
    const { bodies, patches, setting } = this;
    const sections = model.sections(user.length, user.height, user.isOwn ? 0 : user.variety);
    const isClose = !user.isSeat && !isBehind && range < this.budget.closeRange && this.spent < CLOSE_SHARE;
    const driverSide = setting.leftHand ? -1 : 1;
    let placing: Placing = user;
    let seated = 1;
    for (const section of sections) {
      if (this.spent > FULL_SHARE) return;
      placing = sectionPlacing(user, section, trail);
      if (this.deservesDetail(user, range))
        putSection(bodies, user, section, placing, isClose ? driverSide : undefined);
      else putDistantSection(bodies, user, section, placing);
      for (const [x, y, z] of isClose ? (section.model.seats ?? []) : []) {
        if (seated >= user.occupants || this.spent > CLOSE_SHARE) break;
        const seat = new Matrix4().makeTranslation(x, y * driverSide, z);
        putPassenger(
          bodies,
          seat.premultiply(placeSection(placing, section, user, section.model)),
          varietyOf(user.variety + seated++),
        );
      }
      const { display } = section.model;
      if (display && !section.reversed && hasLitDisplay(user)) {
        this.putDisplay(user, display, placeSection(placing, section, user, section.model), section === sections[0]);
      }
      putShade(patches, placing, section.span[0], section.span[1], user.width, 0.6);
    }
    if (user.isSeat) putCockpit(bodies, user, sections[0], setting.leftHand);
    else if (setting.darkness > 0) putGlows(patches, user, placing, setting.darkness);
  }
}
