-- Lesson 3: plays as near to the centre as it can.
--
-- Give every move a score and take the best: most good bots have this shape.

---@param game Game
---@param cell Cell
---@return number
local function distance_from_centre(game, cell)
  local down = cell.row - (game.height + 1) / 2
  local across = cell.col - (game.width + 1) / 2
  return down * down + across * across
end

---@param game Game
function move(game)
  local best, shortest = nil, math.huge
  for _, cell in ipairs(game.moves) do
    local distance = distance_from_centre(game, cell)
    if distance < shortest then
      best, shortest = cell, distance
    end
  end
  return best
end
