version: 1
name: Stored crossing
description: Some of every part of the format.
seed: 3
duration: 40
timeOfDay: "14:30"
drivingSide: right
parameters:
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed }
  side: { default: left, options: [left, right] }
roads:
  - { id: main, name: High Street, points: [[-120, 0], [120, 0]], bikeLane: true, parking: true, priority: 1 }
  - { id: side, points: [[0, -100], [0, 100]], straight: true, lanes: { forward: 1, backward: 1 }, speedLimit: 30 }
crossings:
  - { id: middle, at: [0, 0], zebras: true, lights: { green: 30 } }
scenery:
  fill: false
  buildings: [{ at: [30, 30], size: [20, 10], levels: 4 }]
  trees: [{ at: [-30, 20], height: 8 }]
  signs: [{ at: [-50, -12], kind: speed30 }]
  areas: [{ outline: [[20, -20], [60, -20], [60, -60]], cover: grass }]
rider:
  name: rider
  start: { road: main, distance: 20 }
  finish: { road: main, distance: 100 }
  startSpeed: $speed
  bicycle: { maxPower: 400 }
  autopilot: { speed: $speed, reaction: 1 }
traffic:
  walkers: 2
  types: { small: { base: car, length: 4, colour: "#d04020" } }
  parked: [{ id: van, type: van, at: { road: main, distance: 190 } }]
  flows: [{ id: across, route: [side], perHour: 600, count: 1 }]
actors:
  - { id: car, type: small, start: { road: main, distance: 5 }, route: [main] }
conflicts:
  - { id: pass, actor: car, at: { road: main, distance: 70 }, clearance: 1, speed: 9 }
triggers:
  - { id: early, time: 1, do: [{ mark: under way }, { door: van, side: $side }] }
  - { after: early, delay: 1, do: [{ light: middle, status: red }, { warn: Red ahead }] }
robots:
  - name: watcher
    type: bicycle
    start: [40, 20]
    heading: 90
    sensors: [{ name: pose, type: pose, frequency: 10, modifiers: [pose_noise] }]
    actuators: [{ name: way, type: waypoint, overlays: [{ type: alias, properties: { state: get_status } }] }]
