-- expect: steps
function move(game)
  local f = load("local x = 1 goto stop " .. string.rep("x = 2 ", 50000) .. "::stop:: missing()")
  while true do pcall(f) end
end
