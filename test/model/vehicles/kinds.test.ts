import { expect, it } from "vitest";
import { Warnings } from "../../../src/base/files/warnings.ts";
import { readVehicleType } from "../../../src/load/sumo/vtypes.ts";
import { XmlElement } from "../../../src/load/sumo/xml-element.ts";
import { EQUIPMENT, EQUIPMENT_NAMES, nameOfEquipment } from "../../../src/model/vehicles/equipment.ts";
import { SHAPES } from "../../../src/model/vehicles/kinds.ts";

it("keeps the codes that stored recordings hold", () => {
  const stored = "car van lorry bus tram train motorcycle bicycle pedestrian articulatedLorry articulatedBus".split(
    " ",
  );
  stored.push("child", "ebike", "cargoBike", "escooter");
  expect(SHAPES.slice(0, stored.length)).toEqual(stored);
});

it.each([
  ["passenger/sedan", "car"],
  ["passenger/van", "van"],
  ["truck", "lorry"],
  ["truck/semitrailer", "articulatedLorry"],
  ["bus/coach", "bus"],
  ["bus/flexible", "articulatedBus"],
])("takes the most particular kind for guiShape %s", (guiShape, shape) => {
  const element = new XmlElement("vType", { id: "type", vClass: "tram", guiShape }, { file: "a.rou.xml", line: 1 });
  expect(readVehicleType(element, new Warnings()).shape).toBe(shape);
});

it("gives vehicle, input and HUD the name that they were chosen by", () => {
  expect(EQUIPMENT_NAMES.map((name) => nameOfEquipment({ ...EQUIPMENT[name] }))).toEqual(EQUIPMENT_NAMES);
});
