import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from "three";
import { createPen, fill } from "../canvas.ts";

const [WIDTH, HEIGHT] = [640, 80];

/** One line of text that floats before the seat. A headset shows nothing of the page, and so not its HUD. */
export class HeadsetPlate {
  private readonly pen = createPen("", WIDTH, HEIGHT);
  private readonly texture = new CanvasTexture(this.pen.canvas);
  readonly mesh = new Mesh(
    new PlaneGeometry(0.8, 0.1).translate(0, -0.4, -1.3),
    new MeshBasicMaterial({ map: this.texture, transparent: true, depthTest: false, toneMapped: false, fog: false }),
  );
  private text = "";

  constructor() {
    this.texture.colorSpace = SRGBColorSpace;
    this.mesh.renderOrder = 100;
  }

  show(text: string, isUrgent: boolean): void {
    if (text === this.text) return;
    const { pen } = this;
    this.text = text;
    pen.reset();
    Object.assign(pen, { font: "bold 44px sans-serif", textAlign: "center", textBaseline: "middle" });
    const width = Math.min(WIDTH, pen.measureText(text).width + 48);
    pen.roundRect((WIDTH - width) / 2, 0, width, HEIGHT, 20);
    fill(pen, isUrgent ? "#ffb547" : "rgb(16 26 36 / 62%)");
    pen.fillStyle = isUrgent ? "#231503" : "#ffffff";
    pen.fillText(text, WIDTH / 2, HEIGHT / 2, WIDTH - 24);
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    for (const part of [this.texture, this.mesh.geometry, this.mesh.material]) part.dispose();
  }
}
