-- expect: memory|steps
function move(game)
  local kept = {}
  local function dive(depth) return depth > 0 and 1 + dive(depth - 1) or coroutine.yield() end
  while true do
    kept[#kept + 1] = coroutine.wrap(dive)
    kept[#kept](50000)
  end
end
