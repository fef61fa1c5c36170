local function new_node(position, parent, cell)
  return { parent = parent, cell = cell, children = {}, untried = position:moves(), wins = 0, visits = 0 }
end

local function uct(node)
  local best, best_value = nil, -math.huge
  for _, child in ipairs(node.children) do
    local value = child.wins / child.visits + math.sqrt(2 * math.log(node.visits) / child.visits)
    if value > best_value then best, best_value = child, value end
  end
  return best
end

function move(game)
  local root = new_node(game:position())
  for _ = 1, 100 do
    local node, position = root, game:position()
    while #node.untried == 0 and #node.children > 0 do
      node = uct(node)
      position:play(node.cell)
    end
    if #node.untried > 0 then
      local cell = table.remove(node.untried)
      local seat = position:turn()
      position:play(cell)
      local child = new_node(position, node, cell)
      child.seat = seat
      table.insert(node.children, child)
      node = child
    end
    local winner = position:playout()
    while node do
      node.visits = node.visits + 1
      if winner == node.seat then node.wins = node.wins + 1 elseif winner == -1 then node.wins = node.wins + 0.5 end
      node = node.parent
    end
  end
  local best = root.children[1]
  for _, child in ipairs(root.children) do
    if child.visits > best.visits then best = child end
  end
  return best.cell
end
