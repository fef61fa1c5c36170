-- Lesson 5: looks ahead with alpha-beta search. It never loses at 3x3.
--
-- It searches one move deep, then two, and so on, until its steps are spent.
-- Give it more like this: alpha_beta:steps=50000000

local options = ...
local STEPS = options.steps or 5000000
local WIN = 10000

local me, must_stop

---How good a position is for us, if we look `depth` moves ahead. We pick the
---highest value, and assume that everyone else picks the lowest.
---@param position Position
---@param depth integer
---@param alpha number We are already sure of this much.
---@param beta number The others can already hold us to this much.
---@return number
local function value_of(position, depth, alpha, beta)
  local winner = position:winner()
  if winner == -1 then
    return 0
  elseif winner then
    -- More depth left means a sooner end: good for a win, bad for a loss.
    return winner == me and WIN + depth or -WIN - depth
  elseif depth == 0 then
    return 0 -- A stronger bot would judge the position here.
  end

  local is_mine = position:turn() == me
  for _, cell in ipairs(position:moves()) do
    position:play(cell)
    local value = value_of(position, depth - 1, alpha, beta)
    position:undo()
    if is_mine then
      alpha = math.max(alpha, value)
    else
      beta = math.min(beta, value)
    end
    -- One side has something better elsewhere, so the other moves do not matter.
    if alpha >= beta or must_stop() then
      break
    end
  end
  return is_mine and alpha or beta
end

---The best move at this depth and its value, or nothing if the steps ran out.
---@param game Game
---@param depth integer
---@return Cell?, number?
local function best_move(game, depth)
  local position = game:position()
  local best, highest = nil, -math.huge
  for _, cell in ipairs(game.moves) do
    position:play(cell)
    local value = value_of(position, depth - 1, highest, math.huge)
    position:undo()
    if must_stop() then
      return nil, nil
    elseif value > highest then
      best, highest = cell, value
    end
  end
  return best, highest
end

---@param game Game
function move(game)
  local reserve = math.max(game:steps_left() - STEPS, game:steps_left() // 2)
  me = game.me
  must_stop = function()
    return game:steps_left() < reserve
  end

  -- Among equal moves the first one wins, so shuffle them for variety.
  local moves = game.moves
  for last = #moves, 2, -1 do
    local other = math.random(last)
    moves[last], moves[other] = moves[other], moves[last]
  end

  local choice = moves[1]
  for depth = 1, game.width * game.height - #game.history do
    local best, value = best_move(game, depth)
    choice = best or choice
    if not value or math.abs(value) >= WIN then
      break
    end
  end
  return choice
end
