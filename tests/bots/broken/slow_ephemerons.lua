-- expect: steps
function move(game)
  local weak, first = setmetatable({}, { __mode = "k" }), {}
  local key = first
  for _ = 1, 20000 do
    weak[key] = {}
    key = weak[key]
  end
  while true do collectgarbage() end
end
