-- Lesson 1: plays the first free cell.

---@param game Game
function move(game)
  return game.moves[1]
end
