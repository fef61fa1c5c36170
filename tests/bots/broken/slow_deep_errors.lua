-- expect: steps
function move(game)
  local function dive(depth)
    if depth > 0 then return 1 + dive(depth - 1) end
    while true do pcall(error, "x", 9000) end
  end
  dive(10000)
end
