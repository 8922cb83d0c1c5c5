# yaml-language-server: $schema=scenario.schema.json
# Six overtakes in one ride, three clearances by two vehicles. A study balances their order over its participants.
# Try: kerbside overtaking-series --record ride.kerbrec, then kerbside analyze ride.kerbrec --conflicts passes.csv
version: 1
name: Overtaking series
description: Ride straight on for about two kilometres. Traffic will overtake you.
seed: 21
duration: 1200

parameters:
  passSpeed: { default: 12, min: 10, max: 16, description: The overtaking speed in m/s }
  speed: { default: 5, min: 2, max: 8, description: The autopilot's speed in m/s }
  cars: { default: 12, min: 0, max: 60, description: Cars on random routes }
  cyclists: { default: 4, min: 0, max: 20, description: Other cyclists }
  walkers: { default: 30, min: 0, max: 100, description: People on the pavements }
  oncoming: { default: 240, min: 0, max: 900, description: Oncoming cars an hour }

roads:
  # It reaches far behind the rider, so that the first vehicle can be brought on out of sight.
  - { id: main, name: Heath Road, points: [[-350, 0], [600, -25], [1300, 20], [2200, 0]], laneWidth: 3.5, priority: 1 }
  - { id: farm, name: Farm Lane, points: [[930, -160], [930, 160]], speedLimit: 30 }

rider:
  start: { road: main, distance: 350 }
  finish: { road: main, distance: 2050 }
  autopilot: { speed: $speed }

traffic:
  vehicles: $cars
  cyclists: $cyclists
  walkers: $walkers
  flows:
    - { id: oncoming, route: [-main], perHour: $oncoming, random: true }

conflicts:
  - id: pass
    actor: { type: $vehicle }
    at: { road: main, distance: 620 }
    clearance: $room
    speed: $passSpeed
    series:
      spacing: 260
      factors: { room: [0.6, 1, 1.5], vehicle: [car, bus] }
