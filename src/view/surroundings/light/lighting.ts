import {
  ACESFilmicToneMapping,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Matrix4,
  PCFShadowMap,
  Vector3,
} from "three";
import type { Preset } from "../../presets.ts";
import type { Stage } from "../../stage.ts";
import type { Daylight } from "./daylight.ts";
import { LAMP_COLOUR } from "./lamp-map.ts";

/** Metres from the middle of the shadow map to its light. */
const LIGHT_DISTANCE = 600;

/** Sun, ambient light, haze and tone mapping for everything on the stage. */
export class Lighting {
  readonly group = new Group();
  private readonly sun: DirectionalLight;
  private readonly fog: Fog;
  private readonly toWorld: Matrix4;
  private readonly toLight: Matrix4;
  private readonly middle = new Vector3();

  constructor(
    private readonly stage: Stage,
    private readonly preset: Preset,
    private readonly light: Daylight,
    hasLamps: boolean,
  ) {
    const { renderer, scene } = stage;
    this.sun = new DirectionalLight(light.direct);
    this.sun.position.copy(light.source);
    this.group.add(this.sun, this.sun.target);
    // The tiles work out their own ambient light. Road users get this one, with the street lights' average in it.
    const lamplight = LAMP_COLOUR.clone().multiplyScalar(hasLamps ? 1.1 * light.darkness : 0);
    const ambient = new HemisphereLight(lamplight.add(light.fromSky), light.fromGround);
    ambient.position.set(0, 0, 1);
    this.group.add(ambient);
    this.fog = new Fog(light.horizon);
    scene.fog = this.fog;
    renderer.toneMapping = ACESFilmicToneMapping;
    renderer.toneMappingExposure = 0.9;
    renderer.shadowMap.enabled = this.sun.castShadow = Boolean(preset.shadow);
    renderer.shadowMap.type = PCFShadowMap;
    const { shadow } = this.sun;
    shadow.mapSize.setScalar(preset.shadow?.size ?? 1);
    shadow.camera.up.set(0, 0, 1);
    shadow.camera.far = 2 * LIGHT_DISTANCE;
    shadow.radius = 1.4;
    shadow.bias = -0.00004;
    this.toWorld = new Matrix4().lookAt(light.source, new Vector3(), shadow.camera.up);
    this.toLight = this.toWorld.clone().transpose();
  }

  /** Lays the haze and the shadow map around a camera that is `height` metres above the ground. */
  follow(height: number, range: number): void {
    this.fog.near = height;
    this.fog.far = Math.hypot(range, height);
    if (!this.preset.shadow) return;
    const { size, span: least } = this.preset.shadow;
    const span = least * 1.5 ** Math.max(0, Math.ceil(Math.log(Math.min(height * 2.2, 1000) / least) / Math.log(1.5)));
    const place = this.stage.camera.matrixWorld.elements;
    const texel = span / size;
    const { middle, sun } = this;
    middle.set(place[12] - place[8] * span * 0.36, place[13] - place[9] * span * 0.36, place[14] - height);
    // Moving by whole texels keeps the edges of shadows still.
    middle.applyMatrix4(this.toLight).divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(this.toWorld);
    sun.target.position.copy(middle);
    sun.position.copy(middle).addScaledVector(this.light.source, LIGHT_DISTANCE);
    sun.shadow.normalBias = texel * 1.6;
    // Under a low sun the same ground takes up less of the map's height.
    const half = this.light.source.z > 0.35 ? span / 2 : span / 4;
    Object.assign(sun.shadow.camera, { left: -span / 2, right: span / 2, bottom: -half, top: half });
    sun.shadow.camera.updateProjectionMatrix();
  }

  dispose(): void {
    this.group.removeFromParent();
    this.sun.dispose();
    this.stage.scene.fog = null;
  }
}
