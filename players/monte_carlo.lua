-- Lesson 6: Monte Carlo tree search, which needs to know nothing but the rules.
--
-- It plays many random games, and spends more of them on the moves that do well.
-- Give it more like this: monte_carlo:playouts=5000

local options = ...
local PLAYOUTS = options.playouts or 1000
local CURIOSITY = 1.0 -- How much it favours moves that it has seldom tried.

---@class Node
---@field cell Cell? The move that leads here.
---@field seat integer? The seat that made it.
---@field visits integer
---@field points number What that seat scored in those visits.
---@field children Node[]
---@field untried Cell[]? The moves that have no child yet.

---@param cell Cell?
---@param seat integer?
---@return Node
local function new_node(cell, seat)
  return { cell = cell, seat = seat, visits = 0, points = 0, children = {} }
end

---A move that is new, else the one with the best mix of success and novelty.
---@param node Node
---@param position Position
---@return Node
local function next_child(node, position)
  node.untried = node.untried or position:moves()
  if #node.untried > 0 then
    local cell = table.remove(node.untried, math.random(#node.untried))
    table.insert(node.children, new_node(cell, position:turn()))
    return node.children[#node.children]
  end
  local best, highest, log_visits = node.children[1], -1, math.log(node.visits)
  for _, child in ipairs(node.children) do
    local promise = child.points / child.visits + CURIOSITY * math.sqrt(log_visits / child.visits)
    if promise > highest then
      best, highest = child, promise
    end
  end
  return best
end

---Plays at random to the end, and gives the winner, or -1 for a draw.
---@param position Position
---@return integer
local function play_out(position)
  local winner = position:winner()
  while not winner do
    local moves = position:moves()
    position:play(moves[math.random(#moves)])
    winner = position:winner()
  end
  return winner
end

---Goes down the tree to a new node, plays out from there, and counts the result.
---@param node Node
---@param position Position
---@param seats integer
---@return integer winner
local function explore(node, position, seats)
  local winner
  if position:winner() or (node.cell and node.visits == 0) then
    winner = play_out(position)
  else
    local child = next_child(node, position)
    position:play(child.cell)
    winner = explore(child, position, seats)
  end
  node.visits = node.visits + 1
  if winner == node.seat then
    node.points = node.points + 1
  elseif winner == -1 then
    node.points = node.points + 1 / seats
  end
  return winner
end

---@param game Game
function move(game)
  -- On a large board random games are long, so stop well before the budget does.
  local reserve = game:steps_left() - math.min(game:steps_left() // 2, PLAYOUTS * 20000)
  local root = new_node()
  repeat
    explore(root, game:position(), game.players)
  until root.visits >= PLAYOUTS or game:steps_left() < reserve

  local best = root.children[1]
  for _, child in ipairs(root.children) do
    if child.visits + child.points > best.visits + best.points then
      best = child
    end
  end
  return best.cell
end
