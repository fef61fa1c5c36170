-- Lesson 4: takes a win, else blocks one, else plays at random.

---A move with which this seat would win, if there is one.
---@param game Game
---@param seat integer
---@return Cell?
local function winning_move(game, seat)
  for _, cell in ipairs(game.moves) do
    if game:wins(cell, seat) then
      return cell
    end
  end
  return nil
end

---@param game Game
function move(game)
  -- Our own seat comes first, then the others in the order in which they move.
  for ahead = 0, game.players - 1 do
    local seat = (game.me - 1 + ahead) % game.players + 1
    local cell = not game.out[seat] and winning_move(game, seat)
    if cell then
      return cell
    end
  end
  return game.moves[math.random(#game.moves)]
end
