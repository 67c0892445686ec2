title: What does one more station do?
game: space
games: 50_000
analyses: []      # only the comparison
variants:
  Station on 4: {rules: {board: "..SSASA....OO.OS"}}
  Station on 11: {rules: {board: "..S.ASA...SOO.OS"}}
  Station on 14: {rules: {board: "..S.ASA....OOSOS"}}
