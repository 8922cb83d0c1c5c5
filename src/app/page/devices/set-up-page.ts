import { messageOf } from "../../../base/files/input-error.ts";
import {
  CALIBRATION_LIMITS,
  type Calibration,
  faultOf,
  RANGES,
  USES,
  type Use,
} from "../../../model/devices/calibration.ts";
import { byId, setText } from "../../../view/dom.ts";
import { webBluetooth } from "./bluetooth/web-bluetooth.ts";
import { Learning } from "./learning.ts";
import type { Rig, RigState } from "./rig.ts";
import { controlRow, numberField, type Row, sensorRow, signalRow, USE_NAMES } from "./rows.ts";

const NO_BLUETOOTH =
  "This page has no Web Bluetooth. It needs Chrome or Edge, and an address on this computer or a file. On Linux, start the browser with --enable-features=WebBluetooth.";

const MOVES: Partial<Record<Use, string>> = {
  steer: "Turn fully to the left, then fully to the right, then straight",
  speed: "Ride up to a speed that you know, and stop the wheel",
};

function instructionFor(use: Use): string {
  return `${USE_NAMES[use]}: ${MOVES[use] ?? "Press it fully and let go"}. Then choose Done.`;
}

function replaced<Entry>(list: Entry[], at: number, entry: Entry | undefined): Entry[] {
  return entry ? list.with(at, entry) : list.toSpliced(at, 1);
}

interface Owner {
  use(calibration: Calibration): void;
  /** Its answer goes to `takeOpened`. */
  open(name: string, text: string): void;
  save(name: string, pieces: Uint8Array[]): void;
}

/** Maps and calibrates controllers, connects Bluetooth devices, and shows what they all read. */
export class SetUpPage {
  private readonly dialog = byId<HTMLDialogElement>("devices");
  private learning: Learning | undefined;
  private rows: Row[] = [];
  /** What the rows were built for. Editing a number keeps them, and so the focus. */
  private layout = "";

  constructor(
    private readonly rig: Rig,
    isOffered: boolean,
    private readonly owner: Owner,
  ) {
    const [uses, file] = [byId<HTMLSelectElement>("control-use"), byId<HTMLInputElement>("calibration-file")];
    uses.append(...USES.map((one) => new Option(USE_NAMES[one], one)));
    byId("open-devices").hidden = !isOffered;
    byId("open-devices").onclick = () => this.open();
    // With the focus back on that button, braking with the space bar would press it.
    this.dialog.onclose = () => byId("open-devices").blur();
    byId("learn-control").onclick = () => this.learn(uses.value as Use);
    byId("learn-cancel").onclick = () => this.learn(undefined);
    byId("learn-done").onclick = () => this.addLearned();
    byId("add-sensor").onclick = () => void this.addSensor();
    byId("save-calibration").onclick = () => this.save();
    byId("open-calibration").onclick = () => file.click();
    file.onchange = () => {
      if (file.files?.length) void this.read(file.files[0]);
      file.value = "";
    };
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  close(): void {
    this.dialog.close();
  }

  /** The host's answer to a file that was opened. */
  takeOpened({ calibration, fault }: { calibration?: Calibration; fault?: string }): void {
    this.say(fault);
    if (calibration) this.owner.use(calibration);
    this.layout = "";
  }

  show(state: RigState): void {
    const { controls, bluetooth } = this.rig.calibration;
    const pads = state.controllers.map(({ name, pad }) => [name, pad.axes.length, pad.buttons.length]);
    const layout = JSON.stringify([controls.length, bluetooth.length, pads]);
    if (layout !== this.layout) this.build(state);
    this.layout = layout;
    this.learning?.watch(state.controllers);
    for (const row of this.rows) row.show(state);
  }

  private open(): void {
    this.learn(undefined);
    this.layout = "";
    this.dialog.showModal();
  }

  private say(fault: string | undefined): void {
    setText(byId("devices-fault"), fault ?? "");
  }

  private change(changes: Partial<Calibration>): undefined {
    this.owner.use({ ...this.rig.calibration, ...changes });
  }

  private build({ controllers }: RigState): void {
    // A number that is being typed is taken when its field loses the focus.
    this.dialog.querySelector<HTMLElement>("input:focus")?.blur();
    const { rig } = this;
    const { controls, bluetooth, wheelCircumference } = rig.calibration;
    const lists = {
      "mapped-controls": controls.map((control, at) =>
        controlRow(
          control,
          at,
          (next) => (next && faultOf(next)) ?? this.change({ controls: replaced(rig.calibration.controls, at, next) }),
        ),
      ),
      sensors: bluetooth.map((_, at) =>
        sensorRow(rig, at, (next) => this.change({ bluetooth: replaced(rig.calibration.bluetooth, at, next) })),
      ),
      signals: controllers.map(signalRow),
    };
    for (const [id, rows] of Object.entries(lists)) byId(id).replaceChildren(...rows.map(({ root }) => root));
    this.rows = Object.values(lists).flat();
    byId("no-controllers").hidden = controllers.length > 0;
    byId("wheel-size").replaceChildren(
      numberField("Wheel circumference, m", wheelCircumference, RANGES.wheelCircumference, (metres) =>
        this.change({ wheelCircumference: metres }),
      ),
    );
    byId<HTMLButtonElement>("learn-control").disabled = controls.length >= CALIBRATION_LIMITS.controls;
  }

  private learn(use: Use | undefined): void {
    this.learning = use && new Learning(use);
    this.say(undefined);
    setText(byId("learn-text"), use ? instructionFor(use) : "");
    byId("learning").hidden = !use;
    byId("add-control").hidden = Boolean(use);
  }

  private addLearned(): void {
    const control = this.learning?.finish();
    if (typeof control !== "object") this.say(control);
    else {
      this.change({ controls: [...this.rig.calibration.controls, control] });
      this.learn(undefined);
    }
  }

  private async addSensor(): Promise<void> {
    this.say(webBluetooth() ? undefined : NO_BLUETOOTH);
    const name = await this.rig.sensors.choose().catch((error) => this.say(messageOf(error)));
    const { bluetooth } = this.rig.calibration;
    if (!name || bluetooth.some((entry) => entry.name === name)) return;
    const isFull = bluetooth.length >= CALIBRATION_LIMITS.bluetooth;
    if (isFull) this.say(`A calibration has at most ${CALIBRATION_LIMITS.bluetooth} Bluetooth devices.`);
    this.change({ bluetooth: isFull ? bluetooth : [...bluetooth, { name, ignore: [], optional: false }] });
  }

  private save(): void {
    const text = `${JSON.stringify(this.rig.calibration, undefined, 2)}\n`;
    this.owner.save("lab.calibration.json", [new TextEncoder().encode(text)]);
  }

  private async read(file: File): Promise<void> {
    if (file.size > CALIBRATION_LIMITS.fileBytes) this.say(`${file.name}: is too large for a calibration`);
    else this.owner.open(file.name, await file.text());
  }
}
