local C = 1.4
local Node = {}
Node.__index = Node

function Node.new(state, parent, action, player)
  local self = setmetatable({}, Node)
  self.parent = parent
  self.action = action
  self.player = player
  self.children = {}
  self.untried = state:moves()
  self.n = 0
  self.q = 0
  return self
end

function Node:select()
  local best = nil
  local bestScore = -1
  for _, child in ipairs(self.children) do
    local score = child.q / child.n + C * math.sqrt(math.log(self.n) / child.n)
    if score > bestScore then
      bestScore = score
      best = child
    end
  end
  return best
end

function Node:update(result)
  self.n = self.n + 1
  if result == self.player then
    self.q = self.q + 1
  elseif result == -1 then
    self.q = self.q + 0.5
  end
  if self.parent then self.parent:update(result) end
end

function move(game)
  local start = game:position()
  local root = Node.new(start)
  for i = 1, 100 do
    local state = start:copy()
    local node = root
    while #node.untried == 0 and #node.children > 0 do
      node = node:select()
      state:play(node.action)
    end
    if #node.untried > 0 then
      local action = table.remove(node.untried, math.random(#node.untried))
      local player = state:turn()
      state:play(action)
      local child = Node.new(state, node, action, player)
      node.children[#node.children + 1] = child
      node = child
    end
    node:update(state:playout())
  end
  table.sort(root.children, function(a, b) return a.n > b.n end)
  return root.children[1].action
end
