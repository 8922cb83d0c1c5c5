# yaml-language-server: $schema=scenario.schema.json
# A roundabout made of four small crossings. Between equal roads, whoever comes from the right goes first, and that
# would be the entering traffic. Inverting the priority gives it to those on the ring.
version: 1
name: Roundabout
description: Give way to the ring, and take the third exit.
seed: 4
duration: 300

parameters:
  cars: { default: 12, min: 0, max: 40, description: Motor vehicles on the map }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }

roads:
  - {
      id: ring,
      circle: { centre: [0, 0], radius: 20 },
      oneWay: true,
      laneWidth: 4.5,
      speedLimit: 30,
      pavement: { forward: true, backward: false },
    }
  - { id: east, name: East Road, points: [[20, 0], [170, 0]] }
  - { id: north, name: North Road, points: [[0, 20], [0, 170]] }
  - { id: west, name: West Road, points: [[-20, 0], [-170, 0]] }
  - { id: south, name: South Road, points: [[0, -20], [0, -170]] }

crossings:
  - { roads: [ring, east], invertPriority: true }
  - { roads: [ring, north], invertPriority: true }
  - { roads: [ring, west], invertPriority: true }
  - { roads: [ring, south], invertPriority: true }

scenery:
  areas:
    - { cover: grass, outline: [[14, 0], [0, 14], [-14, 0], [0, -14]], smooth: true, trees: 60 }

rider:
  start: { road: south, distance: 100, direction: backward }
  route: [-south, ring, west] # a minus runs against the road's points
  finish: { road: west, distance: 70 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: 3
  walkers: 8
  mix: { car: 8, van: 1 }
