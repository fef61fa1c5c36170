-- expect: steps
function move(game)
  local f = function() end
  for _ = 1, 5000 do f = setmetatable({}, { __call = f }) end
  while true do f() end
end
