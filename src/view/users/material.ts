import { type Material, MeshLambertMaterial, MeshStandardMaterial } from "three";
import type { Quality } from "../stage.ts";
import { Switch } from "./finishes.ts";

const VERTEX_HEAD = /* glsl */ `
  attribute vec3 finish; // painted, gloss, switches
  attribute vec4 look; // the instance's colour and switches
  varying vec4 vGlowAndGloss;
`;

const VERTEX_COLOUR = /* glsl */ `
  #include <color_vertex>
  int on = int(finish.z + 0.5) & int(look.w + 0.5);
  vColor.rgb *= mix(vec3(1.0), look.rgb, finish.x);
  vGlowAndGloss = vec4(0.0, 0.0, 0.0, finish.y);
  if (on >= ${Switch.leftDoorway}) {
    vColor.rgb = vec3(0.012);
    vGlowAndGloss.a = 0.0;
  } else if (on == ${Switch.cabin}) {
    vGlowAndGloss.rgb = vec3(0.3, 0.26, 0.16);
  } else if (on != 0) {
    vec3 hue = color.rgb / max(color.r, max(color.g, color.b));
    vGlowAndGloss.rgb = hue * (on == ${Switch.tail} ? 0.35 : 1.0);
  }
`;

/** Lit lamps pass by the tone mapping, which would turn a bright red into orange. */
const LAMP_GLOW = /* glsl */ `
  #include <tonemapping_fragment>
  gl_FragColor.rgb = max(gl_FragColor.rgb, vGlowAndGloss.rgb);
`;

/**
 * The one material of all road users. Faces bring their finish, instances their colour and their lamps. `streetLight`,
 * from 0 to 1, stands in for street lamps, which are painted on the map and light nothing else.
 */
export function createUserMaterial(quality: Quality, streetLight: number): Material {
  const parameters = { vertexColors: true, emissive: 0xffe2b8, emissiveIntensity: 0.1 * streetLight };
  const material = new (quality === "low" ? MeshLambertMaterial : MeshStandardMaterial)(parameters);
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = VERTEX_HEAD + shader.vertexShader.replace("#include <color_vertex>", VERTEX_COLOUR);
    shader.fragmentShader = `varying vec4 vGlowAndGloss;\n${shader.fragmentShader}`
      .replace("#include <roughnessmap_fragment>", "float roughnessFactor = mix(0.95, 0.1, vGlowAndGloss.a);")
      .replace("#include <metalnessmap_fragment>", "float metalnessFactor = 0.7 * step(0.95, vGlowAndGloss.a);")
      .replace("#include <emissivemap_fragment>", "totalEmissiveRadiance *= diffuseColor.rgb;")
      .replace("#include <tonemapping_fragment>", LAMP_GLOW);
  };
  return material;
}
