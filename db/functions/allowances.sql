-- The right to spend. The owner has it without limit, and grants it to each designer up to a sum in each currency.

CREATE FUNCTION allowances_json(_member bigint) RETURNS json LANGUAGE sql STABLE AS $$
    SELECT to_json(ARRAY(SELECT json_build_object('currency', currency, 'limit', most, 'spent', spent)
                           FROM allowance WHERE member_id = _member ORDER BY currency))
$$;

-- A limit of 0 takes the right away. What was spent is remembered.
CREATE FUNCTION set_allowance(_member bigint, _currency text, _most bigint) RETURNS json LANGUAGE sql AS $$
    SELECT refuse(409, 'The owner spends without a limit.') WHERE (find_member(_member)).id = owner_id();
    INSERT INTO allowance VALUES (_member, _currency, _most) ON CONFLICT (member_id, currency) DO UPDATE SET most = _most;
    SELECT member_json(find_member(_member));
$$;

CREATE FUNCTION expect_spender(_caller bigint) RETURNS void LANGUAGE sql AS $$
    SELECT refuse(403, 'You have no right to spend. Ask the owner, who can set you a limit under Team.')
     WHERE _caller <> owner_id() AND NOT EXISTS (SELECT FROM allowance WHERE member_id = _caller AND most > 0)
$$;

-- One statement checks and charges, so that confirmations at the same moment can't pass the limit together.
CREATE FUNCTION charge_allowance(_caller bigint, _amount bigint, _currency text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF _caller = owner_id() THEN
        RETURN;
    END IF;
    UPDATE allowance SET spent = spent + _amount
     WHERE member_id = _caller AND currency = _currency AND most > 0 AND spent + _amount <= most;
    IF NOT FOUND THEN
        PERFORM refuse(403, format('This costs up to %s %s, and you have %s left to spend. Ask the owner to raise your limit.',
                                   round(_amount / 100.0, 2), _currency, round(greatest(0, max(most - spent)) / 100.0, 2)))
           FROM allowance WHERE member_id = _caller AND currency = _currency;
    END IF;
END $$;
