-- Leans on the price of every method of game and of a position.
local playouts = (...).playouts or 8

function move(game)
  local sum = #game:flat() + #game:grid(0, 1, 2) + (game:wins(game.moves[1]) and 1 or 0)
  for _ = 1, playouts do
    local position = game:position():copy()
    sum = sum + position:playout() + position:random_move().row
    while not position:winner() do
      local moves = position:moves()
      local cell = moves[math.random(#moves)]
      sum = sum + position:turn() + position:at(cell) + position:board(1, 1) + (position:wins(cell) and 1 or 0)
      position:play(cell.row, cell.col)
    end
    position:undo()
    sum = sum + position:key() % 1000 + (position:active() and 1 or 0)
  end
  return game.moves[sum % #game.moves + 1]
end
