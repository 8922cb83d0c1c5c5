import { query } from "bitecs";
import { Frustum, Group, Matrix4, Vector3 } from "three";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { eyesOn, subjectOf } from "../camera/camera.ts";
import type { Budget, Crowd } from "../users/crowd.ts";
import { appearanceOf, forEachInSight, isInSeat, type Sight, trails } from "../users/sighting.ts";
import { crowdOf, crowdOnStage } from "../users/stage-crowd.ts";
import { seenRider, type ViewWorld } from "../world.ts";
import { FITTINGS, mirrored } from "./fittings.ts";
import { Glass, MIRROR_RANGE } from "./glass.ts";

/** Nobody is left out of a mirror because the main picture is full. */
const BUDGET: Budget = { triangles: 12_000, whole: Number.POSITIVE_INFINITY, fineRange: 45, closeRange: 0 };

/** The rider's mirrors. Those in view take turns, so that a frame never has more than one further pass. */
class Mirrors {
  private readonly group = new Group();
  private readonly glasses: Glass[];
  /** Only those who are behind, so that the pass does not draw everyone ahead as well. */
  private readonly crowd: Crowd;
  private due?: Glass;
  private frames = 0;

  constructor(private readonly world: ViewWorld) {
    const { scene, stage } = world;
    const { leftHand } = scene.network;
    const { ahead, left, up } = eyesOn(scene.vehicle, leftHand);
    this.glasses = FITTINGS[scene.vehicle].map(
      (fitting) => new Glass(leftHand ? mirrored(fitting) : fitting, new Vector3(ahead, left, up), stage.quality),
    );
    for (const glass of this.glasses) this.group.add(glass.group);
    stage.scene.add(this.group);
    this.crowd = crowdOnStage(world, BUDGET);
    this.crowd.setVisible(false);
  }

  /** Moves them with the rider, picks the one whose turn it is, and gathers who is in it. */
  prepare(): void {
    const { world } = this;
    const rider = isInSeat(world) ? seenRider(world) : undefined;
    this.group.visible = rider !== undefined;
    this.due = undefined;
    // The pass borrows the shadows of the frame before.
    if (this.frames === 0 || rider === undefined) return;
    const subject = subjectOf(world);
    for (const glass of this.glasses) glass.follow(subject, world.components.Rig.steer[rider]);
    const inView = this.inView();
    this.due = inView.at(this.frames % inView.length);
    if (this.due) this.gather(this.due, rider);
  }

  /** Before the main picture. */
  draw(): void {
    const { due, world } = this;
    this.frames++;
    if (!due) return;
    const { renderer, scene } = world.stage;
    const screen = renderer.getRenderTarget();
    const usePass = (isMirror: boolean): void => {
      this.crowd.setVisible(isMirror);
      crowdOf(world).setVisible(!isMirror);
      this.group.visible = renderer.xr.enabled = renderer.shadowMap.autoUpdate = !isMirror;
      renderer.setRenderTarget(isMirror ? due.target : screen);
    };
    usePass(true);
    renderer.render(scene, due.camera);
    usePass(false);
  }

  dispose(): void {
    for (const glass of this.glasses) glass.dispose();
    this.group.removeFromParent();
    this.crowd.dispose();
  }

  private inView(): Glass[] {
    const { camera } = this.world.stage;
    const lens = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorld.clone().invert());
    const frustum = new Frustum().setFromProjectionMatrix(lens);
    return this.glasses.filter(({ pane }) => frustum.intersectsObject(pane));
  }

  private gather({ camera, fitting }: Glass, rider: Entity): void {
    const { world, crowd } = this;
    const { origin } = world.stage;
    const place = camera.getWorldPosition(new Vector3());
    const eye = new Vector3(origin.x, origin.y, 0).add(place);
    const sight: Sight = {
      eye,
      forward: camera.getWorldDirection(new Vector3()),
      narrowness: Math.cos(0.6 * fitting.field),
      alwaysWithin: 0,
    };
    crowd.begin(place, 0);
    if (fitting.showsFlank) crowd.put({ ...appearanceOf(world, rider, eye, true), isSeat: false }, 0);
    forEachInSight(world, query(world, [world.components.Seen]), sight, (entity, range) => {
      if (entity === rider || range > MIRROR_RANGE) return;
      const user = appearanceOf(world, entity, eye, false);
      crowd.put(user, range, trails(world).get(user.serial));
    });
    crowd.end();
  }
}

/** Undefined for a rider without any. */
export const mirrorsOf = defineResource((world: ViewWorld) =>
  world.scene.hasMirrors ? new Mirrors(world) : undefined,
);
