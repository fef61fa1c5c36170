function minimax(position, depth, alpha, beta, maximizingPlayer, me)
    local winner = position:winner()
    if winner == me then
        return 100 - depth
    elseif winner == -1 then
        return 0
    elseif winner ~= nil then
        return -100 + depth
    end

    if maximizingPlayer then
        local maxEval = -math.huge
        for _, m in ipairs(position:moves()) do
            position:play(m)
            local eval = minimax(position, depth + 1, alpha, beta, false, me)
            position:undo()
            maxEval = math.max(maxEval, eval)
            alpha = math.max(alpha, eval)
            if beta <= alpha then break end
        end
        return maxEval
    else
        local minEval = math.huge
        for _, m in ipairs(position:moves()) do
            position:play(m)
            local eval = minimax(position, depth + 1, alpha, beta, true, me)
            position:undo()
            minEval = math.min(minEval, eval)
            beta = math.min(beta, eval)
            if beta <= alpha then break end
        end
        return minEval
    end
end

function move(game)
    local position = game:position()
    local bestMove = game.moves[1]
    local bestEval = -math.huge
    for _, m in ipairs(game.moves) do
        position:play(m)
        local eval = minimax(position, 1, -math.huge, math.huge, false, game.me)
        position:undo()
        if eval > bestEval then
            bestEval = eval
            bestMove = m
        end
    end
    return bestMove
end
