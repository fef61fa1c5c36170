-- expect: steps
function move(game)
  local t = {}
  for _ = 1, 1990 do t = setmetatable({}, { __index = t }) end
  while true do local _ = t.missing end
end
