-- Looks at every cell of the board, then picks at random.

---@param game Game
function move(game)
  local taken = 0
  for _, row in ipairs(game.board) do
    for col = 1, #row do
      if row[col] ~= 0 then taken = taken + 1 end
    end
  end
  assert(taken == #game.history)
  return game.moves[math.random(#game.moves)]
end
