# yaml-language-server: $schema=scenario.schema.json
# A door of a parked car opens into the bike lane, a set time before the rider gets there.
# Try: kerbside dooring --set notice=1.2
version: 1
name: Dooring
description: Follow the bike lane past the parked cars.
seed: 3
duration: 240

parameters:
  notice: { default: 2.5, min: 0.5, max: 6, description: Seconds from the door's opening to the rider's arrival }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 0, min: 0, max: 60, description: Cars on random routes }
  cyclists: { default: 0, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 12, min: 0, max: 100, description: People on the pavements }
  oncoming: { default: 240, min: 0, max: 900, description: Oncoming cars an hour }

roads:
  - { id: main, name: Market Street, points: [[0, 0], [300, 0]], bikeLane: 1.5, parking: 2, speedLimit: 30 }

rider:
  start: { road: main, distance: 15 }
  finish: { road: main, distance: 240 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers
  parkingShare: 0.75 # seeded cars around the one that matters
  parked:
    - { id: culprit, at: { road: main, distance: 150 }, colour: "#1d3461" }
  flows:
    - { id: oncoming, route: [-main], perHour: $oncoming, random: true }

triggers:
  # secondsBefore gives every rider the same time to react, whatever their speed.
  - id: open
    at: { road: main, distance: 150 }
    secondsBefore: $notice
    do: [{ door: culprit }]
  - after: open
    delay: 7
    do: [{ door: culprit, open: false }]
