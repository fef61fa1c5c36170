-- expect: steps
function move(game)
  local t = {}
  for _ = 1, 1990 do t = setmetatable({}, { __newindex = t }) end
  while true do t[1.5] = nil end
end
