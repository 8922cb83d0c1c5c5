version: 1
roads: [{ id: main, points: [[0, 0], [100, 0]] }]
rider: { start: { road: main, distance: 5 } }
